/* Reads the objects of java.lang.invoke. A resolved MemberName has its Method or Field in its VM
 * word. Nothing here collects. */
#ifndef VITRO_CORELIB_METHOD_HANDLES_H
#define VITRO_CORELIB_METHOD_HANDLES_H

#include "vitro/class/class.h"

#define MEMBER_NAME "java/lang/invoke/MemberName"
#define METHOD_HANDLE "java/lang/invoke/MethodHandle"
#define METHOD_TYPE "java/lang/invoke/MethodType"
#define NATIVES "java/lang/invoke/MethodHandleNatives"

Method *member_name_method(const Object *member_name);
/* The method that runs when the handle is invoked: that of its LambdaForm. */
Method *method_handle_entry(const Object *method_handle);

#endif
