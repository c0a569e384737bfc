/* What the files about java.lang.Thread share. */
#ifndef VITRO_THREAD_LIFE_H
#define VITRO_THREAD_LIFE_H

#include "vitro/jdk.h"

#define THREAD_FIELD(FieldType, object, name)                                                      \
    OBJECT_FIELD(FieldType, object, FIELD_OFFSET("java/lang/Thread", name))

/* Makes thread->object alive. */
void java_thread_bind(Thread *thread);

#endif
