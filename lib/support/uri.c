#include "ctblgen/support/uri.h"

#include "ctblgen/support/out.h"
#include "ctblgen/support/text.h"
#include <stdlib.h>
#include <strings.h>

const char *uri_of_path(Arena *arena, const char *path) {
  Out uri = {.arena = arena};
  out_text(&uri, *path == '/' ? "file://" : "");
  for (; *path; path++) {
    if (is_letter(*path) || is_digit(*path) || strchr("/-._~", *path))
      out_char(&uri, *path);
    else
      out_printf(&uri, "%%%02X", (unsigned char)*path);
  }
  return out_string(&uri);
}

const char *uri_to_path(Arena *arena, const char *uri) {
  if (strncasecmp(uri, "file:", 5) != 0)
    return NULL;
  uri += 5;
  if (text_starts_with(uri, "//"))
    uri += text_starts_with(uri, "//localhost/") ? strlen("//localhost") : 2;
  Out path = {.arena = arena};
  for (; *uri; uri++) {
    bool is_escape = *uri == '%' && strspn(uri + 1, "0123456789abcdefABCDEF") >= 2;
    out_char(&path, (char)(is_escape ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri));
    uri += is_escape ? 2 : 0;
  }
  const char *text = out_string(&path);
  return *text == '/' && strlen(text) == path.length ? text : NULL;
}
