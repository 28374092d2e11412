#ifndef GN_FORMAT_H
#define GN_FORMAT_H

#include "column.h"

/* Sets `format`, `layout`, `width`, `stride` and `scale`. False for a format that has no layout. */
bool gn_column_describe(gn_column *column, const char *format);

#endif
