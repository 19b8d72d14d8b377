# RUN: %session
# REQUIRES: sanitizer
# The same as prefixes.py, in strides, since each analysis takes many times as long.
from typist import type_file

type_file(13)
