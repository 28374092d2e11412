#include "job.h"

/* Grows by half at least, so that appending takes linear time. */
static bool reserve(gn_worker *worker, gn_buffer *buffer, size_t size)
{
    bool has_memory =
        size <= buffer->capacity || gn_buffer_reserve(buffer, size + size / 2, worker->platform);
    worker->is_out_of_memory |= !has_memory;
    return has_memory;
}

void gn_report_fault(gn_worker *worker, gn_fault fault)
{
    gn_fault *faults = (gn_fault *)worker->faults.bytes;
    bool is_listed = worker->errors == GN_ERRORS_LIST;
    if (!is_listed && worker->errors != GN_ERRORS_RAISE && fault.reason != GN_MALFORMED) {
        return;
    }
    if (!is_listed && worker->fault_count > 0) {
        faults[0] = fault.row < faults[0].row ? fault : faults[0];
    } else if (reserve(worker, &worker->faults, (worker->fault_count + 1) * sizeof(gn_fault))) {
        ((gn_fault *)worker->faults.bytes)[worker->fault_count++] = fault;
    }
}

char *gn_grow_text(gn_worker *worker, int which, size_t size)
{
    size_t used = worker->staged.text_sizes[which];
    return reserve(worker, &worker->texts[which], used + size + GN_TEXT_SLACK)
               ? worker->texts[which].bytes + used
               : NULL;
}

void *gn_new_items(const gn_job *job, gn_worker *worker, int index, size_t count)
{
    size_t size = gn_staged_size(&job->outputs[index]);
    size_t used = (size_t)worker->staged.rows * size;
    gn_buffer *items = &worker->items[index];
    return reserve(worker, items, used + GN_MAX(count, 1) * size) ? items->bytes + used : NULL;
}
