package wire;

/** The 94 commands of JDWP 17, each with the layout of its reply in {@link Decoder}'s notation. */
public enum Command {
    VM_VERSION(1, 1, "siiss"),
    VM_CLASSES_BY_SIGNATURE(1, 2, "[bti]"),
    VM_ALL_CLASSES(1, 3, "[btsi]"),
    VM_ALL_THREADS(1, 4, "[o]"),
    VM_TOP_LEVEL_THREAD_GROUPS(1, 5, "[o]"),
    VM_DISPOSE(1, 6, ""),
    VM_ID_SIZES(1, 7, "iiiii"),
    VM_SUSPEND(1, 8, ""),
    VM_RESUME(1, 9, ""),
    VM_EXIT(1, 10, ""),
    VM_CREATE_STRING(1, 11, "o"),
    VM_CAPABILITIES(1, 12, "zzzzzzz"),
    VM_CLASS_PATHS(1, 13, "s[s][s]"),
    VM_DISPOSE_OBJECTS(1, 14, ""),
    VM_HOLD_EVENTS(1, 15, ""),
    VM_RELEASE_EVENTS(1, 16, ""),
    VM_CAPABILITIES_NEW(1, 17, "z".repeat(32)),
    VM_REDEFINE_CLASSES(1, 18, ""),
    VM_SET_DEFAULT_STRATUM(1, 19, ""),
    VM_ALL_CLASSES_WITH_GENERIC(1, 20, "[btssi]"),
    VM_INSTANCE_COUNTS(1, 21, "[l]"),
    VM_ALL_MODULES(1, 22, "[o]"),

    TYPE_SIGNATURE(2, 1, "s"),
    TYPE_CLASS_LOADER(2, 2, "o"),
    TYPE_MODIFIERS(2, 3, "i"),
    TYPE_FIELDS(2, 4, "[fssi]"),
    TYPE_METHODS(2, 5, "[mssi]"),
    TYPE_GET_VALUES(2, 6, "[v]"),
    TYPE_SOURCE_FILE(2, 7, "s"),
    TYPE_NESTED_TYPES(2, 8, "[bt]"),
    TYPE_STATUS(2, 9, "i"),
    TYPE_INTERFACES(2, 10, "[t]"),
    TYPE_CLASS_OBJECT(2, 11, "o"),
    TYPE_SOURCE_DEBUG_EXTENSION(2, 12, "s"),
    TYPE_SIGNATURE_WITH_GENERIC(2, 13, "ss"),
    TYPE_FIELDS_WITH_GENERIC(2, 14, "[fsssi]"),
    TYPE_METHODS_WITH_GENERIC(2, 15, "[msssi]"),
    TYPE_INSTANCES(2, 16, "[v]"),
    TYPE_CLASS_FILE_VERSION(2, 17, "ii"),
    TYPE_CONSTANT_POOL(2, 18, "iB"),
    TYPE_MODULE(2, 19, "o"),

    CLASS_SUPERCLASS(3, 1, "t"),
    CLASS_SET_VALUES(3, 2, ""),
    CLASS_INVOKE_METHOD(3, 3, "vv"),
    CLASS_NEW_INSTANCE(3, 4, "vv"),

    ARRAY_TYPE_NEW_INSTANCE(4, 1, "v"),

    INTERFACE_INVOKE_METHOD(5, 1, "vv"),

    METHOD_LINE_TABLE(6, 1, "ll[li]"),
    METHOD_VARIABLE_TABLE(6, 2, "i[lssii]"),
    METHOD_BYTECODES(6, 3, "B"),
    METHOD_IS_OBSOLETE(6, 4, "z"),
    METHOD_VARIABLE_TABLE_WITH_GENERIC(6, 5, "i[lsssii]"),

    OBJECT_REFERENCE_TYPE(9, 1, "bt"),
    OBJECT_GET_VALUES(9, 2, "[v]"),
    OBJECT_SET_VALUES(9, 3, ""),
    OBJECT_MONITOR_INFO(9, 5, "oi[o]"),
    OBJECT_INVOKE_METHOD(9, 6, "vv"),
    OBJECT_DISABLE_COLLECTION(9, 7, ""),
    OBJECT_ENABLE_COLLECTION(9, 8, ""),
    OBJECT_IS_COLLECTED(9, 9, "z"),
    OBJECT_REFERRING_OBJECTS(9, 10, "[v]"),

    STRING_VALUE(10, 1, "s"),

    THREAD_NAME(11, 1, "s"),
    THREAD_SUSPEND(11, 2, ""),
    THREAD_RESUME(11, 3, ""),
    THREAD_STATUS(11, 4, "ii"),
    THREAD_THREAD_GROUP(11, 5, "o"),
    THREAD_FRAMES(11, 6, "[FL]"),
    THREAD_FRAME_COUNT(11, 7, "i"),
    THREAD_OWNED_MONITORS(11, 8, "[v]"),
    THREAD_CURRENT_CONTENDED_MONITOR(11, 9, "v"),
    THREAD_STOP(11, 10, ""),
    THREAD_INTERRUPT(11, 11, ""),
    THREAD_SUSPEND_COUNT(11, 12, "i"),
    THREAD_OWNED_MONITORS_STACK_DEPTH_INFO(11, 13, "[vi]"),
    THREAD_FORCE_EARLY_RETURN(11, 14, ""),

    GROUP_NAME(12, 1, "s"),
    GROUP_PARENT(12, 2, "o"),
    GROUP_CHILDREN(12, 3, "[o][o]"),

    ARRAY_LENGTH(13, 1, "i"),
    ARRAY_GET_VALUES(13, 2, "R"),
    ARRAY_SET_VALUES(13, 3, ""),

    LOADER_VISIBLE_CLASSES(14, 1, "[bt]"),

    REQUEST_SET(15, 1, "i"),
    REQUEST_CLEAR(15, 2, ""),
    REQUEST_CLEAR_ALL_BREAKPOINTS(15, 3, ""),

    FRAME_GET_VALUES(16, 1, "[v]"),
    FRAME_SET_VALUES(16, 2, ""),
    FRAME_THIS_OBJECT(16, 3, "v"),
    FRAME_POP_FRAMES(16, 4, ""),

    CLASS_OBJECT_REFLECTED_TYPE(17, 1, "bt"),

    MODULE_NAME(18, 1, "s"),
    MODULE_CLASS_LOADER(18, 2, "o"),

    /** The one command that the VM sends. {@link EventKind} has the layouts. */
    EVENT_COMPOSITE(64, 100, "");

    final int set;
    final int number;
    final String replyLayout;

    Command(int set, int number, String replyLayout) {
        this.set = set;
        this.number = number;
        this.replyLayout = replyLayout;
    }
}
