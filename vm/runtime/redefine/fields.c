#include "fields.h"

#include "../library/enums.h"
#include "../loading.h"
#include "shapes.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/heap/added_fields.h"
#include "vitro/heap/heap.h"

/* The names of the fields that old code reads. */
static WORLD_STATE(Table, read_by_old_code);
/* The reference fields that the current redefinition has removed. */
static WORLD_STATE(List, just_removed);

static void add_field(Field *field) {
    Class *class = field->owner;
    field->offset = added_field_new_offset(field->type);
    field_register(field);
    if (!(field->access & ACCESS_STATIC)) return;
    AddedStatics *statics = &class->versions->added_statics;
    list_add(&statics->fields, field);
    statics->missed_clinit = class->state > CLASS_LINKED;
}

static void remove_field(Field *field) {
    list_add(&field->owner->versions->removed_fields, field);
    if (field->type == TYPE_OBJECT) list_add(just_removed, field);
}

/* An enum's array of constants is treated as an added field when the constants change. So it is
 * made anew, and other threads wait for that. Until then it holds the old constants. */
static void install_field(Field *field, const Field *old, bool has_other_constants) {
    if (!old || !field_is_kept_as(old, field->info)) {
        add_field(field);
    } else if (has_other_constants && field_lists_enum_constants(old)) {
        add_field(field);
        Object *mirror = field->owner->mirror;
        Slot constants = object_read(mirror, old->offset, TYPE_OBJECT);
        object_write(mirror, field->offset, TYPE_OBJECT, constants);
    } else {
        field->offset = old->offset;
        field->number = old->number;
        field_register(field);
    }
}

/* The old Fields stay where they are, since method handles point to them. */
void fields_install(Class *class) {
    const ClassFile *file = class->file;
    bool has_other_constants = enum_constants_differ(class, file);
    Field *fields = world_allocate((file->field_count + 1U) * sizeof(Field));
    Table kept = {0};
    for (int i = 0; i < file->field_count; i++) {
        Field *field = &fields[i];
        field_fill(field, class, &file->fields[i]);
        Field *old = class_declared_field(class, field->name, field->descriptor);
        install_field(field, old, has_other_constants);
        if (old && old->number == field->number) table_put(&kept, old->number, old);
    }
    for (int i = 0; i < class->field_count; i++) {
        if (!table_get(&kept, class->fields[i].number)) remove_field(&class->fields[i]);
    }
    table_clear(&kept);
    class->fields = fields;
    class->field_count = file->field_count;
    class_forget_member_indexes(class);
}

/* Eclipse's compiler numbers the cases of a switch on an enum in a table, which a method of the
 * same name fills when it finds null there. */
void fields_note_new_body(const Method *method) {
    if (strncmp(method->name->text, ECLIPSE_SWITCH_TABLE, strlen(ECLIPSE_SWITCH_TABLE)) != 0)
        return;
    const Field *table = class_declared_field(method->owner, method->name, SYMBOL("[I"));
    if (!table || !(table->access & ACCESS_STATIC)) return;
    object_write(method->owner->mirror, table->offset, TYPE_OBJECT, NO_VALUE);
}

void fields_note_old_code(const MethodInfo *code) {
    for (int at = 0; at < (int)code->code_length;) {
        Bytecode bytecode = bytecode_decode(code, at);
        if (bytecode.opcode == OPCODE_GETFIELD || bytecode.opcode == OPCODE_GETSTATIC) {
            const Symbol *name = constant_member(code->file, bytecode.operand).name;
            table_put(read_by_old_code, key_of(name), (void *)name);
        }
        at += bytecode.length;
    }
}

void fields_release_removed(void) {
    for (uint32_t i = 0; i < just_removed->count; i++) {
        const Field *field = just_removed->items[i];
        if (!table_get(read_by_old_code, key_of(field->name))) heap_release_field(field);
    }
    list_clear(just_removed);
}
