#include "output.h"

#include "core/columns/input/column.h"

/* Declaring */

static gn_output nullable(gn_library library, size_t size, const char *format)
{
    return (gn_output){.null_form = library == GN_FOR_NUMPY ? GN_NULLS_BYTES : GN_NULLS_BITS,
                       .size = size,
                       .format = format};
}

gn_output gn_array_output(size_t row_size)
{
    return (gn_output){.size = row_size};
}

gn_output gn_sums_output(size_t count)
{
    return (gn_output){.form = GN_FORM_SUMS, .size = count};
}

gn_output gn_integers_output(gn_library library, size_t size)
{
    return nullable(library, size, size == 2 ? "s" : size == 4 ? "i" : "l");
}

gn_output gn_signed_output(gn_library library, size_t size)
{
    gn_output output = gn_integers_output(library, size);
    output.missing = GN_MISSING_IF_LOWEST;
    return output;
}

gn_output gn_never_null(gn_output output)
{
    output.null_form = GN_NULLS_NONE;
    return output;
}

gn_output gn_floats_output(gn_library library)
{
    gn_output output = nullable(library, sizeof(double), "g");
    output.missing = GN_MISSING_IF_NAN;
    return output;
}

gn_output gn_keys_output(gn_library library)
{
    return nullable(library, sizeof(uint64_t), "L");
}

/* pandas and Polars would convert any codes but their narrowest. */
gn_output gn_categories_output(gn_library library, int count)
{
    bool is_narrow = library != GN_FOR_ARROW && count < INT8_MAX;
    const char *format = library == GN_FOR_POLARS ? (is_narrow ? "C" : "S") : is_narrow ? "c" : "s";
    gn_output output = nullable(library, is_narrow ? 1 : 2, format);
    output.null_form = library == GN_FOR_NUMPY ? GN_NULLS_NONE : output.null_form;
    return output;
}

gn_output gn_booleans_output(gn_library library)
{
    gn_output output = nullable(library, 1, "b");
    output.form = library == GN_FOR_NUMPY ? GN_FORM_ITEMS : GN_FORM_BITS;
    return output;
}

gn_output gn_texts_output(gn_library library)
{
    bool is_views = library == GN_FOR_POLARS;
    return (gn_output){.form = is_views ? GN_FORM_VIEWS : GN_FORM_OFFSETS,
                       .null_form = GN_NULLS_BITS,
                       .size = is_views ? GN_VIEW_SIZE : sizeof(int64_t),
                       .format = is_views ? "vu" : "U"};
}

/* Memory */

size_t gn_items_size(const gn_output *output, int64_t rows)
{
    if (output->form == GN_FORM_SUMS) {
        return output->size * sizeof(int64_t);
    }
    uint64_t items = output->form == GN_FORM_BITS
                         ? ((uint64_t)rows + 7) / 8
                         : (uint64_t)rows + (output->form == GN_FORM_OFFSETS);
    return items > PTRDIFF_MAX / output->size ? SIZE_MAX : (size_t)items * output->size;
}

size_t gn_nulls_size(const gn_output *output, int64_t rows)
{
    gn_form form = output->null_form == GN_NULLS_BITS ? GN_FORM_BITS : GN_FORM_ITEMS;
    return output->null_form ? gn_items_size(&(gn_output){.form = form, .size = 1}, rows) : 0;
}

/* Clears what it adds to the first `cleared` bytes. */
static bool grow(gn_buffer *buffer, size_t size, size_t cleared, const gn_platform *platform)
{
    size_t before = buffer->capacity;
    size += !size; /* even an empty buffer gets a byte, and that must be cleared too */
    if (size == SIZE_MAX || !gn_buffer_reserve(buffer, size, platform)) {
        return false;
    }
    if (before < GN_MIN(cleared, size)) {
        memset(buffer->bytes + before, 0, GN_MIN(cleared, size) - before);
    }
    return true;
}

bool gn_output_reserve(gn_output *output, int64_t rows, bool is_staged, const gn_platform *platform)
{
    size_t size = gn_items_size(output, rows);
    if (output->is_lent) {
        return size <= output->items.capacity;
    }
    size_t cleared = output->form == GN_FORM_BITS || output->form == GN_FORM_SUMS ? SIZE_MAX
                     : output->form == GN_FORM_OFFSETS                            ? sizeof(int64_t)
                                                                                  : 0;
    size_t nulls = gn_nulls_size(output, rows);
    size_t cleared_nulls = is_staged && output->null_form == GN_NULLS_BYTES ? 0 : SIZE_MAX;
    return grow(&output->items, size, cleared, platform) &&
           (!nulls || grow(&output->nulls, nulls, cleared_nulls, platform));
}

void gn_output_release(gn_output *output, const gn_platform *platform)
{
    platform->release(output->is_lent ? NULL : output->items.bytes);
    platform->release(output->nulls.bytes);
    platform->release(output->text.bytes);
    output->items = output->nulls = output->text = (gn_buffer){0};
}

/* Numbers */

/* Sets the bit of each row whose number is -1, or else of each whose number is positive. */
static GN_ALWAYS_INLINE void put_bits(char *bits, int64_t row, const int16_t *numbers, int count,
                                      bool of_missing)
{
    for (int i = 0; i < count;) {
        if ((row + i) % 8 != 0 || count - i < 8) {
            gn_set_bit(bits, row + i, of_missing ? numbers[i] < 0 : numbers[i] > 0);
            i++;
            continue;
        }
        unsigned byte = 0;
        for (int k = 0; k < 8; k++) {
            byte |= (unsigned)(of_missing ? numbers[i + k] < 0 : numbers[i + k] > 0) << k;
        }
        bits[(row + i) / 8] = (char)byte;
        i += 8;
    }
}

void gn_put_numbers(const gn_output *output, int64_t row, const int16_t *restrict numbers,
                    int count, bool any_missing)
{
    if (output->form == GN_FORM_BITS) {
        put_bits(output->items.bytes, row, numbers, count, false);
    } else if (output->size == 2) {
        memcpy(gn_output_row(output, row), numbers, (size_t)count * sizeof *numbers);
    } else {
        char *restrict items = gn_output_row(output, row);
        int16_t least = output->format[0] == 'b' ? 0 : -1;
        for (int i = 0; i < count; i++) {
            items[i] = (char)GN_MAX(numbers[i], least);
        }
    }
    if (any_missing && output->null_form == GN_NULLS_BITS) {
        put_bits(output->nulls.bytes, row, numbers, count, true);
    } else if (any_missing && output->null_form == GN_NULLS_BYTES) {
        char *restrict nulls = output->nulls.bytes + row;
        for (int i = 0; i < count; i++) {
            nulls[i] = (char)(numbers[i] < 0);
        }
    }
}

/* Text */

size_t gn_text_bytes(const gn_output *output, const char *sizes, size_t stride, int64_t count)
{
    int32_t inline_max = output->form == GN_FORM_VIEWS ? GN_VIEW_INLINE_MAX : 0;
    size_t total = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
        int32_t size = (int32_t)gn_load(sizes + i * stride, 4);
        total += size > inline_max ? (size_t)size : 0;
    }
    return total;
}

static const char *copy_to_offsets(const gn_output *output, int64_t row, int64_t count,
                                   const char *staged, size_t start)
{
    int64_t *ends = gn_output_row(output, row + 1);
    size_t end = start;
    for (int64_t i = 0; i < count; i++) {
        end += (size_t)gn_load((const char *)&ends[i], 4);
        ends[i] = (int64_t)end;
    }
    if (end > start) {
        memcpy(output->text.bytes + start, staged, end - start);
    }
    return staged + (end - start);
}

/* A view is four 32-bit words: the size, and then either the text itself, padded with zeros, or its
 * first four bytes, its window and its offset there, which is `start`. This reads 12 bytes of even
 * a shorter text. Returns how many bytes the text takes outside the view. */
static GN_ALWAYS_INLINE size_t complete_view(uint32_t *view, const char *text, size_t start)
{
    static const uint8_t masks[2 * GN_VIEW_INLINE_MAX] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                                          0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
    size_t size = view[0];
    const char *mask = (const char *)masks + GN_VIEW_INLINE_MAX - GN_MIN(size, GN_VIEW_INLINE_MAX);
    for (size_t word = 0; word < 3; word++) {
        view[1 + word] = (uint32_t)(gn_load(text + 4 * word, 4) & gn_load(mask + 4 * word, 4));
    }
    if (size <= GN_VIEW_INLINE_MAX) {
        return 0;
    }
    view[2] = (uint32_t)(start >> GN_VIEW_WINDOW_BITS);
    view[3] = (uint32_t)(start % ((size_t)1 << GN_VIEW_WINDOW_BITS));
    return size;
}

static const char *copy_to_views(const gn_output *output, int64_t row, int64_t count,
                                 const char *text, size_t start)
{
    uint32_t *view = gn_output_row(output, row);
    for (int64_t i = 0; i < count; i++, view += 4) {
        size_t outside = complete_view(view, text, start);
        if (outside > 0) {
            memcpy(output->text.bytes + start, text, outside);
            start += outside;
        }
        text += view[0];
    }
    return text;
}

void gn_append_text(gn_output *output, int64_t row, const char *text, size_t size)
{
    size_t start = output->text_size;
    if (output->form == GN_FORM_VIEWS) {
        gn_put_text_size(output, row, size);
        size = complete_view(gn_output_row(output, row), text, start);
    } else {
        *(int64_t *)gn_output_row(output, row + 1) = (int64_t)(start + size);
    }
    output->text_size += size;
    if (size > 0 && text != output->text.bytes + start) {
        memcpy(output->text.bytes + start, text, size);
    }
}

const char *gn_copy_texts(const gn_output *output, int64_t row, int64_t count, const char *staged,
                          size_t start)
{
    return output->form == GN_FORM_VIEWS ? copy_to_views(output, row, count, staged, start)
                                         : copy_to_offsets(output, row, count, staged, start);
}
