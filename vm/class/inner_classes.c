#include "vitro/class/inner_classes.h"

#include "vitro/class/members.h"

enum { INNER_CLASS_ROW_SIZE = 8 };

InnerClass inner_class_at(Bytes table, int position) {
    const uint8_t *row = table.data + sizeof(uint16_t) + (size_t)position * INNER_CLASS_ROW_SIZE;
    return (InnerClass){read_u16_at(row), read_u16_at(row + 2), read_u16_at(row + 4),
                        read_u16_at(row + 6)};
}

bool constant_names_class(const Class *holder, int index, const Class *class) {
    if (holder == class && index == holder->file->this_index) return true;
    return index && constant_symbol(holder->file, index) == class->name;
}

InnerClass inner_class_row(const Class *holder, const Class *inner) {
    Bytes table = class_attribute(holder, "InnerClasses");
    for (int i = 0; table.data && i < read_u16_at(table.data); i++) {
        InnerClass row = inner_class_at(table, i);
        if (constant_names_class(holder, row.inner, inner)) return row;
    }
    return (InnerClass){0};
}

int class_modifiers(const Class *class) {
    const Class *element = class_element(class);
    InnerClass row = inner_class_row(element, element);
    int access = (row.inner ? row.access : element->access) & ~(ACCESS_SUPER | ACCESS_MODULE);
    if (class == element) return access;
    int visibility = access & (ACCESS_PUBLIC | ACCESS_PRIVATE | ACCESS_PROTECTED);
    return visibility | ACCESS_ABSTRACT | ACCESS_FINAL;
}
