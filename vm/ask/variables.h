/* A frame's variables, as part of a row. */
#ifndef VITRO_ASK_VARIABLES_H
#define VITRO_ASK_VARIABLES_H

#include "rows.h"

/* Appends "a = 1, b = 2", and fills the JSON object `group`. `callee` is as for frame_kinds. */
void add_variables(Row *row, const char *group, const Frame *frame, const Frame *callee);

#endif
