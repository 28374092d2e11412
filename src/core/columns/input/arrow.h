/* Apache Arrow's C data and stream interfaces. The structs are an ABI that Arrow fixes. */
#ifndef GN_ARROW_H
#define GN_ARROW_H

#include "column.h"

typedef struct ArrowSchema {
    const char *format;
    const char *name;
    const char *metadata;
    int64_t flags;
    int64_t n_children;
    struct ArrowSchema **children;
    struct ArrowSchema *dictionary;
    void (*release)(struct ArrowSchema *);
    void *private_data;
} ArrowSchema;

typedef struct ArrowArray {
    int64_t length;
    int64_t null_count; /* -1 if unknown */
    int64_t offset;
    int64_t n_buffers;
    int64_t n_children;
    const void **buffers;
    struct ArrowArray **children;
    struct ArrowArray *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
} ArrowArray;

typedef struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *, ArrowSchema *);
    int (*get_next)(struct ArrowArrayStream *, ArrowArray *);
    const char *(*get_last_error)(struct ArrowArrayStream *);
    void (*release)(struct ArrowArrayStream *);
    void *private_data;
} ArrowArrayStream;

enum {
    GN_ARROW_DEPTH = 3, /* runs of a dictionary of texts */
};

/* A batch as columns, of which the first leads to the others. It refers to itself: do not move it.
 */
typedef struct {
    gn_column columns[GN_ARROW_DEPTH];
    gn_column run_ends;
} gn_batch;

typedef enum {
    GN_ARROW_OK,
    GN_ARROW_NOT_ONE_COLUMN,
    GN_ARROW_UNKNOWN_FORMAT,
    GN_ARROW_UNKNOWN_EXTENSION,
} gn_arrow_status;

/* What a schema says of every batch. */
typedef struct {
    gn_batch blank;  /* described, but not linked and without buffers */
    int depth;       /* how many of its columns are used */
    bool is_table;   /* each batch is a struct around the column */
    gn_text culprit; /* the format or the extension that is unknown */
} gn_arrow;

/* The schema must outlive `arrow` and its batches. */
GN_MUST_CHECK gn_arrow_status gn_arrow_describe(gn_arrow *arrow, const ArrowSchema *schema);

/* False if the array does not have the buffers that its schema calls for. */
GN_MUST_CHECK bool gn_arrow_attach(const gn_arrow *arrow, const ArrowArray *array, gn_batch *out);

#endif
