/* The methods by which pydantic and sqlite3 learn about a type. Neither is imported for them. */
#ifndef GAMENOTE_HOOKS_H
#define GAMENOTE_HOOKS_H

#include "objects.h"

/* Adds the methods to a type. Set `is_stored_as_text` if a value can be rebuilt from its text
 * alone, so that sqlite3 may store it. */
int add_hooks(PyTypeObject *type, bool is_stored_as_text);

#endif
