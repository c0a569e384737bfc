/* Reads and writes the ids, locations and values in packets. Each read_ function checks that the id
 * is of the expected kind. If not, it fails the Reader with the protocol's error. */
#ifndef JDWP_IDS_H
#define JDWP_IDS_H

#include "packet.h"

typedef enum TypeTag { TAG_CLASS = 1, TAG_INTERFACE = 2, TAG_ARRAY = 3 } TypeTag;

TypeTag class_tag(const ClassRecord *class);

Object *read_object(Reader *in);
Object *read_object_or_null(Reader *in);
Object *read_object_of_kind(Reader *in, ObjectKind kind);
/* Accepts only a thread that has started and not ended. */
Thread *read_live_thread(Reader *in);
const ClassRecord *read_class(Reader *in);
const ClassRecord *read_class_or_null(Reader *in);
const ClassRecord *read_class_tagged(Reader *in, TypeTag tag);
/* These two accept a member of the class or of one of its supertypes. */
DebugMethod read_method(Reader *in, const ClassRecord *class);
DebugField read_field(Reader *in, const ClassRecord *class);
/* As on HotSpot, any index within the code will do, though only the start of a bytecode is ever
 * reached. */
Location read_location(Reader *in);
/* The type that a value's tag stands for. */
Type read_tag(Reader *in);
PlainValue read_untagged_value(Reader *in, Type type);
PlainValue read_value(Reader *in);

void write_object(Writer *out, Object *object);
void write_tagged_object(Writer *out, Object *object);
void write_thread(Writer *out, const Thread *thread);
/* Writes a count, and then each object. */
void write_objects(Writer *out, const List *objects, void (*write)(Writer *out, Object *object));
/* The text of a String; NULL is written as "". */
void write_java_string(Writer *out, const Object *string);
void write_class(Writer *out, const ClassRecord *class);
void write_tagged_class(Writer *out, const ClassRecord *class);
/* Writes a count, and then each ClassRecord with its tag. */
void write_tagged_classes(Writer *out, const List *classes);
void write_signature(Writer *out, const ClassRecord *class);
/* Writes the Signature attribute among `attributes`, or "" if there is none. */
void write_generic_signature(Writer *out, const ClassFile *file, Attributes attributes);
void write_class_generic_signature(Writer *out, const ClassRecord *class);
void write_location(Writer *out, Location location);
void write_untagged_value(Writer *out, Value value);
void write_value(Writer *out, Value value);

#endif
