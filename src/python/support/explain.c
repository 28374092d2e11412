/* Turns the core's reason codes into messages that say what to do. */
#include "explain.h"

#include "utf8.h"

/* Returns the fixed message for a reason that has one specific cause, and NULL for the others. */
static const char *advice(const gn_vocabulary *vocabulary, int reason)
{
    switch (reason) {
    case GN_AMBIGUOUS_NUMBER:
        return vocabulary->number_advice;
    case GN_AMBIGUOUS_LABEL:
        return "a label's letter could be the row or the column: tell Coord.parse, or the "
               "function that reads the set or column, letter='row' or letter='col'";
    case GN_SPREADSHEET_DATE:
        return "this is a date or a time, which is what a spreadsheet makes of a token such as "
               "6-4: go back to the original data and import the column as text";
    case GN_SPREADSHEET_FORMULA:
        return "this is a formula or its error, which is what a spreadsheet makes of a token "
               "such as +R: go back to the original data and import the column as text";
    case GN_CONFLICTING_RESULT:
        return "the word does not allow the row's result";
    case GN_CONFLICTING_CODES:
        return "the two players' codes disagree";
    case GN_CONFLICTING_MATE:
        return "the last move bears #, but the word and the result cannot be a mate";
    case GN_CONFLICTING_CHECKMATE:
        return "the moves end in checkmate, but the word cannot be a mate, or the word or the "
               "result does not make the player who mates the winner";
    case GN_CONFLICTING_STALEMATE:
        return "the moves end in stalemate, but the word or the result says that a player won";
    default:
        return NULL;
    }
}

/* Explains an invalid text by what was expected. It adds a hint if lenient reading would accept or
 * diagnose the text, or if the text has a character that is not ASCII. */
static PyObject *explain_text(const gn_vocabulary *vocabulary, gn_text text, gn_options options)
{
    const char *expected = options.letter == GN_LETTER_UNKNOWN
                               ? vocabulary->expected
                               : "a letter A-J and a number 1-10, as in 'B9'";
    options.strict = false;
    int code = gn_read(vocabulary, text, &options);
    const char *hint = code >= 0 ? "strict=False reads this spelling" : advice(vocabulary, code);
    if (hint) {
        return PyUnicode_FromFormat("expected %s; %s", expected, hint);
    }
    while (text.at < text.end) {
        uint32_t character = gn_take_character(&text);
        if (character >= 0x80) {
            char name[16];
            (void)snprintf(name, sizeof name, "U+%04X", (unsigned)character);
            return PyUnicode_FromFormat("expected %s; it holds %s, which is not ASCII", expected,
                                        name);
        }
    }
    return PyUnicode_FromFormat("expected %s", expected);
}

PyObject *explain_reading(const gn_vocabulary *vocabulary, gn_reason reason, PyObject *value,
                          const gn_options *options)
{
    if (advice(vocabulary, reason)) {
        return PyUnicode_FromString(advice(vocabulary, reason));
    }
    if (options->numbers && (reason != vocabulary->invalid || !PyUnicode_Check(value))) {
        return PyUnicode_FromFormat("expected %s", options->numbers->expected);
    }
    if (!PyUnicode_Check(value)) {
        return PyUnicode_FromFormat("expected %s", vocabulary->expected);
    }
    Utf8 utf8;
    if (utf8_open(value, "text", &utf8) < 0) {
        return NULL;
    }
    PyObject *explanation = explain_text(vocabulary, utf8.text, *options);
    utf8_close(&utf8);
    return explanation;
}

PyObject *refuse_reading(const Kind *kind, gn_reason reason, PyObject *value,
                         const gn_options *options)
{
    PyObject *why = explain_reading(kind->vocabulary, reason, value, options);
    if (why) {
        refuse(kind->state, reason, kind->vocabulary->noun, value, "%U", why);
        Py_DECREF(why);
    }
    return NULL;
}

/* Whether the word would be read if "-pgn" were added to the name of the source. */
static bool is_in_pgn_source(const gn_ending *source, gn_text word)
{
    gn_sources sources;
    gn_list_sources(&sources);
    for (int i = 0; i < sources.count; i++) {
        gn_text name = gn_text_of(sources.names[i], strlen(sources.names[i]));
        if (gn_take_prefix(&name, source->source) && gn_is_word(name, "-pgn")) {
            return gn_find_ending(sources.first_rows[i], word) != NULL;
        }
    }
    return false;
}

static PyObject *refuse_unknown_ending(const State *state, gn_reason reason, PyObject *value,
                                       const gn_ending *source)
{
    const char *hint = "";
    if (PyUnicode_Check(value)) {
        Utf8 utf8;
        if (utf8_open(value, "text", &utf8) < 0) {
            return NULL;
        }
        if (is_in_pgn_source(source, utf8.text)) {
            hint = "; for the Termination tag of its PGN files, add '-pgn' to the source";
        }
        utf8_close(&utf8);
    }
    return refuse(state, reason, "ending", value, "the source '%s' has no such word%s",
                  source->source, hint);
}

PyObject *refuse_ending(const State *state, gn_reason reason, PyObject *value,
                        const gn_ending *source)
{
    if (advice(&gn_statuses, reason)) {
        return refuse(state, reason, "ending", value, "%s", advice(&gn_statuses, reason));
    }
    if (reason != GN_AMBIGUOUS_ENDING && reason != GN_NO_STATUS) {
        return refuse_unknown_ending(state, reason, value, source);
    }
    const char *fault = reason == GN_NO_STATUS
                            ? "is an ending that CGSN has no word for"
                            : "can mean several things, which cgsn.candidates lists";
    return refuse(
        state, reason, "ending", value,
        "from '%s' it %s; columns.endings labels every row, with the help of its result, while errors='coerce' makes such rows missing",
        source->source, fault);
}
