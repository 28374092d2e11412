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

/* A column that is pointed at one batch after another. It refers to itself: do not copy it. */
typedef struct {
    gn_column column;
    gn_column dictionary;
    bool is_table; /* each batch is a struct around the column */
} gn_arrow;

typedef enum {
    GN_ARROW_OK,
    GN_ARROW_NOT_ONE_COLUMN,
    GN_ARROW_UNSUPPORTED,
} gn_arrow_status;

/* The schema must outlive `arrow`. */
gn_arrow_status gn_arrow_describe(gn_arrow *arrow, const ArrowSchema *schema);

/* False if the batch does not have the buffers that its schema calls for. */
bool gn_arrow_attach(gn_arrow *arrow, const ArrowArray *batch);

#endif
