package wire;

import java.util.Arrays;

/** The errors that a reply may carry. */
public enum ErrorCode {
    NONE(0),
    INVALID_THREAD(10),
    INVALID_THREAD_GROUP(11),
    THREAD_NOT_SUSPENDED(13),
    THREAD_NOT_ALIVE(15),
    INVALID_OBJECT(20),
    INVALID_CLASS(21),
    CLASS_NOT_PREPARED(22),
    INVALID_METHODID(23),
    INVALID_LOCATION(24),
    INVALID_FIELDID(25),
    INVALID_FRAMEID(30),
    NO_MORE_FRAMES(31),
    OPAQUE_FRAME(32),
    TYPE_MISMATCH(34),
    INVALID_SLOT(35),
    DUPLICATE(40),
    NOT_FOUND(41),
    INVALID_MODULE(42),
    INVALID_CLASS_FORMAT(60),
    CIRCULAR_CLASS_DEFINITION(61),
    FAILS_VERIFICATION(62),
    ADD_METHOD_NOT_IMPLEMENTED(63),
    SCHEMA_CHANGE_NOT_IMPLEMENTED(64),
    HIERARCHY_CHANGE_NOT_IMPLEMENTED(66),
    DELETE_METHOD_NOT_IMPLEMENTED(67),
    UNSUPPORTED_VERSION(68),
    NAMES_DONT_MATCH(69),
    CLASS_MODIFIERS_CHANGE_NOT_IMPLEMENTED(70),
    METHOD_MODIFIERS_CHANGE_NOT_IMPLEMENTED(71),
    CLASS_ATTRIBUTE_CHANGE_NOT_IMPLEMENTED(72),
    NOT_IMPLEMENTED(99),
    NULL_POINTER(100),
    ABSENT_INFORMATION(101),
    INVALID_EVENT_TYPE(102),
    ILLEGAL_ARGUMENT(103),
    OUT_OF_MEMORY(110),
    ACCESS_DENIED(111),
    VM_DEAD(112),
    INTERNAL(113),
    INVALID_TAG(500),
    ALREADY_INVOKING(502),
    INVALID_INDEX(503),
    INVALID_LENGTH(504),
    INVALID_STRING(506),
    INVALID_CLASS_LOADER(507),
    INVALID_ARRAY(508),
    NATIVE_METHOD(511),
    INVALID_COUNT(512);

    private final int code;

    ErrorCode(int code) {
        this.code = code;
    }

    static ErrorCode of(int code) {
        return Arrays.stream(values())
                .filter(error -> error.code == code)
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("unknown error code " + code));
    }
}
