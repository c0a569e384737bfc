package wire;

import java.util.Arrays;

/** The kinds of event, each with the layout of what follows its request id. */
public enum EventKind {
    SINGLE_STEP(1, "oL"),
    BREAKPOINT(2, "oL"),
    EXCEPTION(4, "oLvL"),
    THREAD_START(6, "o"),
    THREAD_DEATH(7, "o"),
    CLASS_PREPARE(8, "obtsi"),
    CLASS_UNLOAD(9, "s"),
    FIELD_ACCESS(20, "oLbtfv"),
    FIELD_MODIFICATION(21, "oLbtfvv"),
    METHOD_ENTRY(40, "oL"),
    METHOD_EXIT(41, "oL"),
    METHOD_EXIT_WITH_RETURN_VALUE(42, "oLv"),
    VM_START(90, "o"),
    VM_DEATH(99, "");

    final byte code;
    final String layout;

    EventKind(int code, String layout) {
        this.code = (byte) code;
        this.layout = layout;
    }

    static EventKind of(byte code) {
        return Arrays.stream(values()).filter(kind -> kind.code == code).findAny().orElseThrow();
    }
}
