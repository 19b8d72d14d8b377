#include "ctblgen/gen/stable_names.h"

#include "ctblgen/support/out.h"

const char *stable_name(StableNames *names, const char *name) {
  static const char marker[] = "anonymous_";
  if (!names->enabled || !strstr(name, marker))
    return name;
  Out out = {.arena = names->arena};
  for (const char *found; (found = strstr(name, marker));) {
    const char *digits = found + strlen(marker);
    size_t length = strspn(digits, "0123456789");
    out_bytes(&out, name, (size_t)(digits - name));
    if (length)
      out_unsigned(&out, table_number(names->arena, &names->numbers, digits, length));
    name = digits + length;
  }
  out_text(&out, name);
  return out_string(&out);
}
