/* Measures how much two pieces of code differ, to tell an edit of one lambda or anonymous class
 * from another one that has taken its place. Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_PROFILE_H
#define VITRO_RUNTIME_REDEFINE_PROFILE_H

#include "vitro/classfile/classfile.h"

enum { PROFILE_BUCKETS = 1021 };

/* How often each pair of neighbouring bytes occurs in the opcodes and in the constants' texts. */
typedef struct Profile {
    uint16_t counts[PROFILE_BUCKETS];
} Profile;

/* Leaves out the names that a compiler numbers. */
void profile_add_code(Profile *profile, const MethodInfo *method);
int profile_distance(const Profile *first, const Profile *second);

#endif
