#include "vitro/corelib/method_handles.h"
#include "vitro/corelib/fields.h"

Method *member_name_method(const Object *member_name) {
    return OBJECT_VM_WORD(Method *, member_name);
}

Method *method_handle_entry(const Object *method_handle) {
    const Object *form = GET_REFERENCE(method_handle, METHOD_HANDLE, "form");
    return member_name_method(GET_REFERENCE(form, "java/lang/invoke/LambdaForm", "vmentry"));
}
