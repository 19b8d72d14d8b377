#include "channel.h"

#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum { CHUNK = 64 << 10, LONGEST_HEADER = 1024, LONGEST_MESSAGE = 256 << 20 };

static const char length_field[] = "Content-Length:";

bool channel_fill(Channel *channel) {
  Out *received = &channel->received;
  if (channel->taken) {
    received->length -= channel->taken;
    memmove(received->data, received->data + channel->taken, received->length);
    channel->taken = 0;
  }
  ssize_t count = read(channel->input, out_extend(received, CHUNK), CHUNK);
  received->length -= CHUNK - (size_t)MAX(count, 0);
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

// The start of the body that follows a header, or NULL if the blank line is not there.
static const char *find_body(const char *header, const char *end) {
  for (const char *at = header; at < end; at++)
    if (text_starts_with(at, "\n\r\n") || text_starts_with(at, "\n\n"))
      return strchr(at + 1, '\n') + 1;
  return NULL;
}

bool channel_take(Channel *channel, Arena *arena, const Json **message) {
  const char *text = out_string(&channel->received), *end = text + channel->received.length;
  for (size_t name = strlen(length_field); text + channel->taken + name <= end; channel->taken++) {
    const char *header = text + channel->taken;
    if (strncasecmp(header, length_field, name) != 0)
      continue;
    const char *body = find_body(header, header + MIN(end - header, LONGEST_HEADER));
    if (!body && end - header < LONGEST_HEADER)
      return false;
    char *after;
    unsigned long long length = strtoull(header + name, &after, 10);
    if (!body || after > body || !is_digit(after[-1]) || length > LONGEST_MESSAGE)
      continue;
    if (length > (size_t)(end - body))
      return false;
    *message = json_parse(arena, body, length);
    channel->taken = (size_t)(body - text) + length;
    return true;
  }
  return false;
}

Outgoing *outgoing_begin(Arena *arena) {
  Outgoing *message = arena_new(arena, Outgoing);
  message->text.arena = arena;
  message->json = json_writer(arena, &message->text, false);
  json_open_object(message->json, NULL);
  json_put_text(message->json, "jsonrpc", "2.0");
  return message;
}

void channel_send(const Channel *channel, Outgoing *message) {
  json_close(message->json);
  const Out *text = &message->text;
  const char *header = text_format(text->arena, "%s %zu\r\n\r\n", length_field, text->length);
  if (file_write(channel->output, header, strlen(header)))
    file_write(channel->output, text->data, text->length);
}
