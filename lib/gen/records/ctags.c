// -gen-ctags: where each class and def is, for editors.
#include "ctblgen/gen/generator.h"
#include "ctblgen/record/node.h"
#include "ctblgen/support/sort.h"

typedef struct Tag {
  const char *name, *path;
  uint32_t line;
} Tag;

typedef Vec(Tag) Tags;

static void add_tag(const Job *job, Tags *tags, const Record *record, Loc loc) {
  Place place = sources_place(records_sources(job->records), loc);
  vec_push(job->arena, tags, (Tag){record->name, place.file->path, place.line});
}

static bool tag_less(const void *first, const void *second, void *unused) {
  (void)unused;
  const Tag *a = first, *b = second;
  int order = a->name != b->name ? strcmp(a->name, b->name) : strcmp(a->path, b->path);
  return order ? order < 0 : a->line < b->line;
}

static void emit_ctags(Job *job) {
  RecordList classes = records_all_classes(job->records), defs = records_all_defs(job->records);
  Tags tags = {0};
  vec_each (const Record *const, class, classes) {
    add_tag(job, &tags, *class, record_loc(*class));
    for (const LocChain *link = ((const Class *)*class)->declarations; link; link = link->next)
      add_tag(job, &tags, *class, link->loc);
  }
  vec_each (const Record *const, def, defs)
    add_tag(job, &tags, *def, record_loc(*def));
  vec_sort_stable(job->arena, &tags, tag_less, NULL);
  out_text(job->out, "!_TAG_FILE_FORMAT\t1\t/original ctags format/\n"
                     "!_TAG_FILE_SORTED\t1\t/0=unsorted, 1=sorted, 2=foldcase/\n");
  vec_each (const Tag, tag, tags)
    out_printf(job->out, "%s\t%s\t%u\n", tag->name, tag->path, tag->line);
}

const Generator ctags_generator = {
    .name = "gen-ctags",
    .help = "Write a ctags index of the classes and defs",
    .run = emit_ctags,
    .needs = RECORDS_TYPES,
    .streams = true,
    .verified = BETWEEN(18, 22),
};
