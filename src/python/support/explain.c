/* Turns the core's reason codes into messages that say what to do. */
#include "explain.h"

#include "objects.h"
#include "utf8.h"

#include "core/sets/set_text.h"

/* Returns the fixed message for a reason that has one specific cause, and NULL for the others. */
static const char *advice(const gn_vocabulary *vocabulary, int reason)
{
    switch (reason) {
    case GN_AMBIGUOUS_NUMBER:
        return vocabulary->number_meanings;
    case GN_AMBIGUOUS_LABEL:
        return "a label's letter could be the row or the column";
    case GN_SPREADSHEET_DATE:
        return "this is a date or a time, which is what a spreadsheet makes of a token such as "
               "6-4: go back to the original data and import the column as text";
    case GN_SPREADSHEET_FORMULA:
        return "this is a formula or its error, which is what a spreadsheet makes of a token "
               "such as +R: go back to the original data and import the column as text";
    default:
        return NULL;
    }
}

const char *explain_conflict(gn_reason reason)
{
    switch (reason) {
    case GN_CONFLICTING_RESULT:
        return "the word does not allow the row's result";
    case GN_CONFLICTING_CLOSING_RESULT:
        return "the row's result is not the one that closes its moves";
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

/* A remedy is a change of options under which a refused text is read. Each is tried on the text
 * before it is offered, so that a message never gives advice that fails. */
typedef struct {
    bool needs_lenience;   /* whether strict=False must be added */
    const char *option;    /* "letter" or "numbers", if one of them must be added */
    const char *values[2]; /* the values of that option that work */
    int value_count;
} Remedy;

static_assert(GN_NUMBERINGS_MAX <= 2, "a Remedy has room for every numbering");

static gn_options options_of(const Refusal *refusal)
{
    return refusal->options ? *refusal->options : (gn_options){.strict = true};
}

static bool is_read(const Refusal *refusal, gn_options options)
{
    gn_set_reading reading;
    const gn_vocabulary *vocabulary = refusal->kind->vocabulary;
    return refusal->is_set ? gn_read_set(vocabulary, refusal->text, &options, &reading) == 0
                           : gn_read(vocabulary, refusal->text, &options) >= 0;
}

static void add_value(Remedy *remedy, const char *option, const char *value)
{
    remedy->option = option;
    remedy->values[remedy->value_count++] = value;
}

/* Tries each value of letter= and numbers=, where the caller gave none. */
static void try_options(const Refusal *refusal, gn_options given, Remedy *remedy)
{
    const gn_vocabulary *vocabulary = refusal->kind->vocabulary;
    if (vocabulary->parse_label && given.letter == GN_LETTER_UNKNOWN) {
        if (is_read(refusal, (gn_options){given.strict, GN_LETTER_ROW, given.numbers})) {
            add_value(remedy, "letter", "row");
        }
        if (is_read(refusal, (gn_options){given.strict, GN_LETTER_COL, given.numbers})) {
            add_value(remedy, "letter", "col");
        }
    }
    if (remedy->option || refusal->is_set || given.numbers) {
        return;
    }
    for (const gn_numbering *n = vocabulary->numberings; n && n->name; n++) {
        if (is_read(refusal, (gn_options){given.strict, given.letter, n})) {
            add_value(remedy, "numbers", n->name);
        }
    }
}

/* Finds the smallest change that reads the text. Returns false if none does. */
static bool find_remedy(const Refusal *refusal, Remedy *remedy)
{
    gn_options options = options_of(refusal);
    *remedy = (Remedy){0};
    try_options(refusal, options, remedy);
    if (remedy->option || !options.strict) {
        return remedy->option != NULL;
    }
    options.strict = false;
    remedy->needs_lenience = true;
    if (is_read(refusal, options)) {
        return true;
    }
    try_options(refusal, options, remedy);
    return remedy->option != NULL;
}

/* Words a remedy for a call that takes the options: "strict=False with letter='row' or ...". */
static PyObject *name_options(const Remedy *remedy)
{
    if (!remedy->option) {
        return PyUnicode_FromString("strict=False");
    }
    return PyUnicode_FromFormat(remedy->value_count == 1 ? "%s%s='%s'" : "%s%s='%s' or %s='%s'",
                                remedy->needs_lenience ? "strict=False with " : "", remedy->option,
                                remedy->values[0], remedy->option, remedy->values[1]);
}

/* Words a remedy for a call that takes no options, by naming the `parse` that does. */
static PyObject *name_calls(const Refusal *refusal, const Remedy *remedy)
{
    const PyTypeObject *type = refusal->is_set ? refusal->kind->set_type : refusal->kind->type;
    char call[64];
    (void)snprintf(call, sizeof call, "%s.parse(text%s", type ? short_name(type) : "cgsn",
                   remedy->needs_lenience ? ", strict=False" : "");
    if (!remedy->option) {
        return PyUnicode_FromFormat("%s)", call);
    }
    return PyUnicode_FromFormat(
        remedy->value_count == 1 ? "%s, %s='%s')" : "%s, %s='%s') or %s, %s='%s')", call,
        remedy->option, remedy->values[0], call, remedy->option, remedy->values[1]);
}

static const char *expected_text(const Refusal *refusal)
{
    return options_of(refusal).letter == GN_LETTER_UNKNOWN
               ? refusal->kind->vocabulary->expected
               : "a letter A-J and a number 1-10, as in 'B9'";
}

static PyObject *explain_with_remedy(const Refusal *refusal, const Remedy *remedy)
{
    const gn_vocabulary *vocabulary = refusal->kind->vocabulary;
    PyObject *how = refusal->options ? name_options(remedy) : name_calls(refusal, remedy);
    if (!how) {
        return NULL;
    }
    PyObject *explanation;
    if (remedy->option) {
        int doubt = strcmp(remedy->option, "letter") ? GN_AMBIGUOUS_NUMBER : GN_AMBIGUOUS_LABEL;
        explanation = PyUnicode_FromFormat("%s; %U reads it", advice(vocabulary, doubt), how);
    } else if (refusal->is_set) {
        explanation =
            PyUnicode_FromFormat("expected exact members joined by '%s'; %U reads this spelling",
                                 vocabulary->separator, how);
    } else {
        explanation = PyUnicode_FromFormat("expected %s; %U reads this spelling",
                                           expected_text(refusal), how);
    }
    Py_DECREF(how);
    return explanation;
}

/* Says what was expected of a text that no option reads. It adds a hint if a spreadsheet spoiled
 * the text, or if it has a character that is not ASCII. */
static PyObject *explain_without_remedy(const Refusal *refusal, gn_text bad_part)
{
    const gn_vocabulary *vocabulary = refusal->kind->vocabulary;
    const char *expected = expected_text(refusal);
    gn_options lenient = options_of(refusal);
    lenient.strict = false;
    int code = gn_read(vocabulary, bad_part, &lenient);
    if (code == GN_SPREADSHEET_DATE || code == GN_SPREADSHEET_FORMULA) {
        return PyUnicode_FromFormat("expected %s; %s", expected, advice(vocabulary, code));
    }
    if (code == GN_AMBIGUOUS_LABEL) {
        return PyUnicode_FromFormat("%s, and either way the text has another fault",
                                    advice(vocabulary, code));
    }
    while (bad_part.at < bad_part.end) {
        uint32_t character = gn_take_character(&bad_part);
        if (character >= 0x80) {
            char name[16];
            (void)snprintf(name, sizeof name, "U+%04X", (unsigned)character);
            return PyUnicode_FromFormat("expected %s; it holds %s, which is not ASCII", expected,
                                        name);
        }
    }
    return PyUnicode_FromFormat("expected %s", expected);
}

/* Whether a vocabulary can read the refused member, or the whole set. */
static bool can_read(const gn_vocabulary *vocabulary, const Refusal *refusal, gn_text bad_part)
{
    static const gn_options lenient = {.strict = false};
    gn_set_reading reading;
    return gn_read(vocabulary, bad_part, &lenient) >= 0 ||
           (refusal->is_set && gn_read_set(vocabulary, refusal->text, &lenient, &reading) == 0);
}

/* Returns the kind of the wider vocabulary, if only that can read the text. Otherwise it returns
 * NULL. */
static const Kind *find_wider_kind(const Refusal *refusal, gn_text bad_part)
{
    const gn_vocabulary *own = refusal->kind->vocabulary;
    if (!own->wider || can_read(own, refusal, bad_part) ||
        !can_read(own->wider, refusal, bad_part)) {
        return NULL;
    }
    const Kind *kind = refusal->kind->state->kinds;
    while (kind->vocabulary != own->wider) {
        kind++;
    }
    return kind;
}

PyObject *explain_text(const Refusal *refusal, gn_reason reason, gn_text bad_part)
{
    const Kind *wider = find_wider_kind(refusal, bad_part);
    if (wider) {
        return PyUnicode_FromFormat("expected %s; %s takes %s", expected_text(refusal),
                                    short_name(refusal->is_set ? wider->set_type : wider->type),
                                    wider->vocabulary->expected);
    }
    if (reason == GN_SPREADSHEET_DATE || reason == GN_SPREADSHEET_FORMULA) {
        return PyUnicode_FromString(advice(refusal->kind->vocabulary, reason));
    }
    Remedy remedy;
    return find_remedy(refusal, &remedy) ? explain_with_remedy(refusal, &remedy)
                                         : explain_without_remedy(refusal, bad_part);
}

/* Explains a cell of a column that is no text, such as a number or a date. */
static PyObject *explain_other_cell(const gn_vocabulary *vocabulary, gn_reason reason,
                                    const gn_numbering *numbers)
{
    if (reason == GN_AMBIGUOUS_NUMBER) {
        Remedy remedy = {0};
        for (const gn_numbering *n = vocabulary->numberings; n->name; n++) {
            add_value(&remedy, "numbers", n->name);
        }
        PyObject *how = name_options(&remedy);
        if (how) {
            Py_SETREF(how, PyUnicode_FromFormat("%s; %U says what the column's numbers mean",
                                                advice(vocabulary, reason), how));
        }
        return how;
    }
    if (advice(vocabulary, reason)) {
        return PyUnicode_FromString(advice(vocabulary, reason));
    }
    return PyUnicode_FromFormat("expected %s", numbers ? numbers->expected : vocabulary->expected);
}

static PyObject *explain_value(const Kind *kind, gn_reason reason, PyObject *value,
                               const gn_options *options)
{
    const gn_vocabulary *vocabulary = kind->vocabulary;
    const gn_numbering *numbers = options ? options->numbers : NULL;
    if (!PyUnicode_Check(value) && !PyBytes_Check(value)) {
        return explain_other_cell(vocabulary, reason, numbers);
    }
    if (numbers && reason != vocabulary->invalid && !advice(vocabulary, reason)) {
        return PyUnicode_FromFormat("expected %s", numbers->expected);
    }
    if (PyBytes_Check(value)) { /* a cell of a column */
        gn_text text = gn_text_of(PyBytes_AS_STRING(value), (size_t)PyBytes_GET_SIZE(value));
        return explain_text(&(Refusal){.kind = kind, .text = text, .options = options}, reason,
                            text);
    }
    Utf8 utf8;
    if (utf8_open(value, "text", &utf8) < 0) {
        return NULL;
    }
    Refusal refusal = {.kind = kind, .text = utf8.text, .options = options};
    PyObject *explanation = explain_text(&refusal, reason, utf8.text);
    utf8_close(&utf8);
    return explanation;
}

PyObject *refuse_reading(const Kind *kind, gn_reason reason, PyObject *value,
                         const gn_options *options)
{
    PyObject *why = explain_value(kind, reason, value, options);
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
