/* Who may use which class and member (JVMS 5.4.4), and the look-ups that apply those rules. A
 * function that takes a Thread may load classes, and so collect, switch threads and throw. */
#ifndef VITRO_RUNTIME_ACCESS_H
#define VITRO_RUNTIME_ACCESS_H

#include "vitro/class/class.h"

/* Modules count too. An array class is as accessible as its element. */
bool class_is_accessible(const Class *from, const Class *target);
/* Throws IllegalAccessError. */
bool class_check_access(Thread *thread, Class *from, Class *target);

/* For a member of `owner` with the flags `access`, reached through the class `named`. False with
 * nothing thrown, unless loading a nest host met a VirtualMachineError. */
bool member_is_accessible(Thread *thread, Class *from, Class *named, Class *owner, int access);

/* A class whose claim does not hold is its own host. NULL only after a VirtualMachineError. */
Class *class_nest_host(Thread *thread, Class *class);

/* NestHost or NestMembers, which mean nothing in a hidden class. */
Bytes class_nest_attribute(const Class *class, const char *name);

/* A symbolic reference whose class is resolved. */
typedef struct MemberQuery {
    Class *from; /* NULL to check neither access nor loader constraints */
    Class *named;
    const Symbol *name;
    const Symbol *descriptor;
    bool is_interface_method; /* an InterfaceMethodref */
    bool skips_access_check;  /* for a field whose access the class library checks */
    int opcode;               /* of the instruction that uses it, or would do as the handle does */
} MemberQuery;

/* JVMS 5.4.3.2 to 5.4.3.4, with all their errors. A signature-polymorphic method answers to any
 * descriptor. */
Field *lookup_field(Thread *thread, const MemberQuery *query);
Method *lookup_method(Thread *thread, const MemberQuery *query);
/* Adds the linking checks of the invoke opcode to a method that lookup_method found. For
 * invokespecial it gives the method that would run; else `resolved`. */
Method *lookup_check_call(Thread *thread, const MemberQuery *query, Method *resolved);

#endif
