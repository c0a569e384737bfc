/* Walks descriptors that are known to be well formed. */
#include "vitro/classfile/classfile.h"

#include <string.h>

const char *descriptor_skip(const char *descriptor) {
    while (*descriptor == '[')
        descriptor++;
    return (*descriptor == 'L' ? strchr(descriptor, ';') : descriptor) + 1;
}

int descriptor_argument_slots(const char *descriptor) {
    int slots = 0;
    for (const char *at = descriptor + 1; *at != ')'; at = descriptor_skip(at)) {
        slots += type_slots(type_of_descriptor(at));
    }
    return slots;
}

/* A class's name may hold a parenthesis, so the parameters are walked. */
const char *descriptor_result(const char *descriptor) {
    const char *at = descriptor + 1;
    while (*at != ')')
        at = descriptor_skip(at);
    return at + 1;
}
