/* Integer and the other classes that box a primitive value. */
#include "vitro/corelib/boxes.h"
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"

static const struct {
    Type type;
    const char *class_name;
} box_kinds[] = {
    {TYPE_INT, "java/lang/Integer"},     {TYPE_LONG, "java/lang/Long"},
    {TYPE_BOOLEAN, "java/lang/Boolean"}, {TYPE_DOUBLE, "java/lang/Double"},
    {TYPE_CHAR, "java/lang/Character"},  {TYPE_FLOAT, "java/lang/Float"},
    {TYPE_BYTE, "java/lang/Byte"},       {TYPE_SHORT, "java/lang/Short"},
};

/* Each box's `value`, in the order above. */
typedef struct BoxFields {
    const Field *values[COUNT_OF(box_kinds)];
} BoxFields;

static WORLD_STATE(BoxFields, box_fields);

const char *box_class_name(size_t index) {
    return index < COUNT_OF(box_kinds) ? box_kinds[index].class_name : NULL;
}

void boxes_start(void) {
    for (size_t i = 0; i < COUNT_OF(box_kinds); i++) {
        const Class *class = class_find_loaded(loader_boot(), symbol_of(box_kinds[i].class_name));
        box_fields->values[i] = class_declared_field(class, SYMBOL("value"), NULL);
    }
}

Object *box_value(Thread *thread, Type type, Slot value) {
    for (size_t i = 0; i < COUNT_OF(box_kinds); i++) {
        if (box_kinds[i].type != type) continue;
        const Field *field = box_fields->values[i];
        Object *box = heap_new_object(thread, field->owner);
        if (box) object_write(box, field->offset, type, value);
        return box;
    }
    return type == TYPE_OBJECT ? value.as_object : NULL;
}

Type unbox_value(const Object *box, Slot *value) {
    for (size_t i = 0; box && i < COUNT_OF(box_kinds); i++) {
        const Field *field = box_fields->values[i];
        /* An observer may ask early in the start-up, before the classes of boxes are loaded. */
        if (!field || field->owner != box->class) continue;
        *value = object_read(box, field->offset, field->type);
        return field->type;
    }
    return TYPE_VOID;
}
