/* Objects, their fields and monitors, and direct buffers. */
#include "services.h"

#include "vitro/heap/heap.h"
#include "vitro/jdk/reflection.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/monitor.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/throw.h"

Object *foreign_allocate(Thread *thread, Class *class) {
    if (class->is_mirror_class) {
        throw_new(thread, "java/lang/IllegalAccessException", "%s", class_external_name(class));
        return NULL;
    }
    if (!class->file || (class->access & (ACCESS_ABSTRACT | ACCESS_INTERFACE))) {
        throw_new(thread, "java/lang/InstantiationException", "%s", class_external_name(class));
        return NULL;
    }
    return class_initialize(thread, class) ? heap_new_object(thread, class) : NULL;
}

SERVICE(allocate_object) {
    return local_reference(thread, foreign_allocate(thread, CLASS_AT(0)));
}

SERVICE(get_class) {
    return local_reference(thread, required_object(thread, request->numbers[0])->class->mirror);
}

SERVICE(is_instance) {
    const Object *object = OBJECT_AT(0);
    return !object || class_is_subtype(object->class, CLASS_AT(1));
}

/* On HotSpot a field's id is its offset, so some code gets by with that of a look-alike class. */
static bool has_field_like(const Object *object, const Field *model) {
    const Field *field = object_field_at(object, model->offset);
    return field && field->offset == model->offset && field->type == model->type &&
           !(field->access & ACCESS_STATIC);
}

/* A field's request has the object or class, the field, and any new value. */
static Object *holder_of(Thread *thread, const Field *field, const Request *request) {
    if (field->access & ACCESS_STATIC) return field->owner->mirror;
    Object *object = required_object(thread, request->numbers[0]);
    if (!class_is_subtype(object->class, field->owner) && !has_field_like(object, field)) {
        foreign_fault("a JNI function was given a field of another class");
    }
    return object;
}

static Object *instance_of(Thread *thread, const Field *field, const Request *request) {
    return field->access & ACCESS_STATIC ? NULL : holder_of(thread, field, request);
}

static Slot read_field(Thread *thread, const Field *field, const Request *request) {
    NOTIFY(foreign_field_reached, thread, field, instance_of(thread, field, request), NULL);
    return object_read(holder_of(thread, field, request), field->offset, field->type);
}

SERVICE(get_primitive_field) {
    const Field *field = numbered_field(request->numbers[1]);
    if (field->type == TYPE_OBJECT) foreign_fault("a reference field was read as a primitive");
    return read_field(thread, field, request).bits;
}

SERVICE(get_object_field) {
    const Field *field = numbered_field(request->numbers[1]);
    if (field->type != TYPE_OBJECT) foreign_fault("a primitive field was read as a reference");
    return local_reference(thread, read_field(thread, field, request).as_object);
}

SERVICE(set_field) {
    const Field *field = numbered_field(request->numbers[1]);
    /* A boolean field keeps the lowest bit, as it does for putfield. */
    uint64_t number = field->type == TYPE_BOOLEAN ? request->numbers[2] & 1 : request->numbers[2];
    NOTIFY(foreign_field_reached, thread, field, instance_of(thread, field, request),
           (Slot[]){value_from_foreign(thread, field->type, number)});
    object_write(holder_of(thread, field, request), field->offset, field->type,
                 value_from_foreign(thread, field->type, number));
    return 0;
}

SERVICE(enter_monitor) {
    Object *object = OBJECT_AT(0);
    if (object) monitor_enter(thread, object, NULL);
    if (!object) throw_new(thread, "java/lang/NullPointerException", NULL);
    return object != NULL;
}

SERVICE(exit_monitor) {
    Object *object = OBJECT_AT(0);
    if (!object) {
        throw_new(thread, "java/lang/NullPointerException", NULL);
    } else if (!monitor_exit(thread, object)) {
        throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    }
    return !thread->exception;
}

SERVICE(new_buffer) {
    return local_reference(thread, direct_buffer_new(thread, (int64_t)request->numbers[0],
                                                     (int64_t)request->numbers[1]));
}

SERVICE(buffer_address) {
    return (uint64_t)direct_buffer_address(OBJECT_AT(0));
}

SERVICE(buffer_capacity) {
    return (uint64_t)direct_buffer_capacity(OBJECT_AT(0));
}

static jobject allocate_object(JNIEnv *environment, jclass class) {
    return id_of(ASK(environment, ALLOCATE_OBJECT, number_of(class)));
}

static jclass get_object_class(JNIEnv *environment, jobject object) {
    return id_of(ASK(environment, GET_CLASS, number_of(object)));
}

static jboolean is_instance_of(JNIEnv *environment, jobject object, jclass class) {
    return (jboolean)ASK(environment, IS_INSTANCE, number_of(object), number_of(class));
}

static jvalue get_field(JNIEnv *environment, jobject holder, jfieldID field, Type type) {
    Request request = {
        .operation =
            type == TYPE_OBJECT ? OPERATION_GET_OBJECT_FIELD : OPERATION_GET_PRIMITIVE_FIELD,
        .numbers = {number_of(holder), number_of(field)},
    };
    return foreign_value_of_number(type, foreign_request(environment, &request));
}

/* These serve for static fields too. */
#define DEFINE_ACCESSORS(Name, Value, member, type)                                                \
    static Value Get##Name##Field(JNIEnv *environment, jobject holder, jfieldID field) {           \
        return get_field(environment, holder, field, type).member;                                 \
    }                                                                                              \
    static void Set##Name##Field(JNIEnv *environment, jobject holder, jfieldID field,              \
                                 Value value) {                                                    \
        ASK(environment, SET_FIELD, number_of(holder), number_of(field),                           \
            foreign_value_number(type, (jvalue){.member = value}));                                \
    }

VALUE_TYPES(DEFINE_ACCESSORS)

static jint enter_monitor(JNIEnv *environment, jobject object) {
    return ASK(environment, ENTER_MONITOR, number_of(object)) ? JNI_OK : JNI_ERR;
}

static jint exit_monitor(JNIEnv *environment, jobject object) {
    return ASK(environment, EXIT_MONITOR, number_of(object)) ? JNI_OK : JNI_ERR;
}

static jobject new_direct_buffer(JNIEnv *environment, void *address, jlong capacity) {
    return id_of(ASK(environment, NEW_BUFFER, number_of(address), (uint64_t)capacity));
}

static void *get_buffer_address(JNIEnv *environment, jobject buffer) {
    return id_of(ASK(environment, BUFFER_ADDRESS, number_of(buffer)));
}

static jlong get_buffer_capacity(JNIEnv *environment, jobject buffer) {
    return (jlong)ASK(environment, BUFFER_CAPACITY, number_of(buffer));
}

#define INSTALL_ACCESSORS(Name, ...)                                                               \
    functions->Get##Name##Field = functions->GetStatic##Name##Field = Get##Name##Field;            \
    functions->Set##Name##Field = functions->SetStatic##Name##Field = Set##Name##Field;

void install_object_functions(Functions *functions) {
    VALUE_TYPES(INSTALL_ACCESSORS)
    functions->AllocObject = allocate_object;
    functions->GetObjectClass = get_object_class;
    functions->IsInstanceOf = is_instance_of;
    functions->MonitorEnter = enter_monitor;
    functions->MonitorExit = exit_monitor;
    functions->NewDirectByteBuffer = new_direct_buffer;
    functions->GetDirectBufferAddress = get_buffer_address;
    functions->GetDirectBufferCapacity = get_buffer_capacity;
}
