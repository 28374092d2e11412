/* Recognises what a spreadsheet makes of a token. This only ever chooses the reason for refusing
 * a text, so a false match costs a wrong hint and never a wrong value. */
#ifndef GN_SPREADSHEET_H
#define GN_SPREADSHEET_H

#include "core/base/text.h"

/* Returns GN_SPREADSHEET_FORMULA or GN_SPREADSHEET_DATE if the folded text looks like a formula or
 * a date. Returns `otherwise` for any other text. */
int gn_spreadsheet_reason(gn_text folded, int otherwise);

#endif
