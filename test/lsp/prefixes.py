# RUN: %session
# UNSUPPORTED: sanitizer
# A file of td/ is typed a character at a time, and at each prefix the server is asked all that an
# editor would ask. Within a comment the analysis is not waited for, and the next edit overtakes it.
from typist import type_file

type_file(1)
