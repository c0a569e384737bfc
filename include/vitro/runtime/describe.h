/* HotSpot's words for classes, methods and loaders, as its messages have them. The texts are in the
 * store. Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_DESCRIBE_H
#define VITRO_RUNTIME_DESCRIBE_H

#include "vitro/class/class.h"

/* "java.util.Map" for "java/util/Map". */
const char *describe_name(const Symbol *name);
/* "int" for TYPE_INT. */
const char *describe_primitive(Type type);
/* "class", "abstract class" or "interface". */
const char *describe_kind(const Class *class);
/* "int[]" or "java.util.Map", for the field descriptor that starts there. */
const char *describe_type(const char *descriptor);
/* "void p.A.run(int, java.lang.String[])". With no holder, "void run(...)". */
const char *describe_signature(const Class *holder, const Symbol *name, const Symbol *descriptor);
const char *describe_method(const Method *method);
/* "'bootstrap'", "'app'" or "p.MyLoader @1b6d3586". */
const char *describe_loader(const Loader *loader);
/* "p.A is in unnamed module of loader 'app'". */
const char *describe_place(const Class *class);
/* Like describe_place, but a user's loader is followed by its parent. */
const char *describe_place_and_parent(const Class *class);
/* "A and B are in module m of loader 'app'", or "A is in ...; B is in ...". */
const char *describe_places(const Class *first, const Class *second);
/* Why a class may not use a public class of another module. */
const char *describe_module_barrier(const Class *from, const Class *target);

/* "java.lang.Error: message", in the store. */
const char *jdk_describe_exception(const Object *exception);

#endif
