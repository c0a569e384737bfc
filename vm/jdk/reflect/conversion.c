/* The conversions that reflection applies to arguments and elements. */
#include <string.h>

#include "reflect.h"
#include "vitro/corelib/boxes.h"

static bool widens(Type from, Type to) {
    static const char by_width[] = {TYPE_BYTE,  TYPE_SHORT,  TYPE_INT, TYPE_LONG,
                                    TYPE_FLOAT, TYPE_DOUBLE, 0};
    /* A char widens to whatever a short does. */
    const char *narrower = strchr(by_width, from == TYPE_CHAR ? TYPE_SHORT : (int)from);
    return narrower && strchr(narrower + 1, (int)to);
}

bool widen_value(Thread *thread, Slot *value, Type from, Type to) {
    if (from == to) return true;
    if (!widens(from, to)) {
        throw_new(thread, ILLEGAL_ARGUMENT, "argument type mismatch");
        return false;
    }
    int64_t whole = from == TYPE_LONG ? value->as_long : value->as_int;
    if (to == TYPE_LONG) *value = long_value(whole);
    if (to == TYPE_FLOAT) *value = float_value((float)whole);
    if (to == TYPE_DOUBLE)
        *value = double_value(from == TYPE_FLOAT ? value->as_float : (double)whole);
    return true;
}

bool unbox_and_widen(Thread *thread, const Object *box, Type to, Slot *value) {
    if (!box) {
        throw_new(thread, ILLEGAL_ARGUMENT, NULL);
        return false;
    }
    Type from = unbox_value(box, value);
    return widen_value(thread, value, from, to);
}
