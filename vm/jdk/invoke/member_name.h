/* A resolved MemberName has its Method or Field in its VM word, and its `clazz` keeps that loaded.
 * Nothing here collects. */
#ifndef VITRO_JDK_MEMBER_NAME_H
#define VITRO_JDK_MEMBER_NAME_H

#include "vitro/corelib/method_handles.h"

/* Resolves it to the method as its own class declares it. */
void member_name_set_method(Object *member_name, Method *method);

/* As MemberName.flags has them, without the kind of call. */
int32_t member_flags_of(const Method *method);

/* Whether it is annotated @CallerSensitive, by a class that the JDK trusts. */
bool method_is_caller_sensitive(const Method *method);

#endif
