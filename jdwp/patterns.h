/* The protocol's patterns: a name, or the start or the end of one with a '*' for the rest. */
#ifndef JDWP_PATTERNS_H
#define JDWP_PATTERNS_H

#include "vitro/debug/debug.h"

/* Matches the class's name, as Class.getName gives it. */
bool pattern_matches_class(const char *pattern, const ClassRecord *class);
/* Matches the name of the source file, and of each file that the source debug extension lists. */
bool pattern_matches_source(const char *pattern, const ClassRecord *class);

#endif
