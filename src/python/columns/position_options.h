/* The options of the jobs on positions, from Python. Each function converts one option into its
 * place in a job, and returns 0, or -1 with an exception. */
#ifndef GAMENOTE_POSITION_OPTIONS_H
#define GAMENOTE_POSITION_OPTIONS_H

#include "scan.h"

#include "core/columns/jobs/position_jobs.h"

/* The options that all these jobs have. The shape may be None. */
int as_position_options(const Scan *scan, PyObject *dialect, PyObject *shape, PyObject *relative,
                        gn_position_options *out);

/* For a job that needs a shape: gives options that have none their dialect's default. */
int require_shape(const State *state, gn_position_options *options);

/* None stands for the dialect's default pieces. The list starts as zeros. */
int as_piece_list(const State *state, PyObject *pieces, const gn_dialect *dialect,
                  gn_piece_list *out);

/* The conditions are kept in `memory`, which the caller releases, also after an error. */
int as_pattern(const State *state, PyObject *pattern, const gn_position_options *options,
               gn_buffer *memory, gn_matches_job *out);

int as_extras(const State *state, PyObject *extras, gn_planes_job *out);
int as_plane_type(const State *state, PyObject *dtype, gn_plane_type *out);

/* The array that a job writes. */
typedef struct {
    gn_plane_type type;
    int row_dimensions;
    int row_sizes[4];
} ArrayKind;

/* Makes a job that is set up write into the array `out`, unless that is None. It must be of just
 * the right kind. The caller releases `view`, also after an error. */
int lend_output(const Scan *scan, PyObject *out, ArrayKind kind, Py_buffer *view,
                gn_output *output);

#endif
