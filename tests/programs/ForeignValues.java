// jdk: 21 25
// javac: --enable-preview --release ${release} -Xlint:-preview
// options: --enable-preview --enable-native-access=ALL-UNNAMED -Dnative=${native}
import static java.lang.foreign.MemoryLayout.sequenceLayout;
import static java.lang.foreign.MemoryLayout.structLayout;
import static java.lang.foreign.MemoryLayout.unionLayout;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/** Values of every kind on their way down to C and up again, in registers and on the stack. */
public class ForeignValues {
    static final Arena ARENA = Arena.ofConfined();
    static final Random RANDOM = new Random(1);

    static String describe(Object value) {
        if (value instanceof Character letter) return "char " + (int) letter;
        if (!(value instanceof MemorySegment segment)) return String.valueOf(value);
        return HexFormat.of().formatHex(segment.toArray(JAVA_BYTE));
    }

    static void show(String label, Object... values) {
        System.out.println(label + " " + Arrays.stream(values).map(ForeignValues::describe).toList());
    }

    static void relay(String name, MemoryLayout layout, Object first, Object last) throws Throwable {
        MemorySegment java = Foreign.upcall(ARENA, FunctionDescriptor.of(layout, layout, JAVA_LONG,
                JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, layout), values -> {
            show(name + " comes up", values);
            return values[6];
        });
        MethodHandle function = Foreign.downcall("relay" + name, FunctionDescriptor.of(layout, ADDRESS,
                layout, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, layout));
        if (layout instanceof GroupLayout) function = function.bindTo(ARENA);
        show(name + " returns", function.invokeWithArguments(java, first, 1L, 20L, 300L, 1L << 40, last));
    }

    static MemorySegment noise(MemoryLayout layout) {
        byte[] bytes = new byte[(int) layout.byteSize()];
        RANDOM.nextBytes(bytes);
        return ARENA.allocate(layout).copyFrom(MemorySegment.ofArray(bytes));
    }

    static void relay(String name, GroupLayout layout) throws Throwable {
        relay(name, layout, noise(layout), noise(layout));
    }

    static void crowd() throws Throwable {
        List<MemoryLayout> layouts = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        for (int i = 1; i <= 10; i++) {
            layouts.addAll(List.of(JAVA_BYTE, JAVA_FLOAT, JAVA_LONG, JAVA_DOUBLE));
            values.addAll(List.of((byte) -i, i + 0.25f, -1L << 3 * i, i / 8.0));
        }
        FunctionDescriptor type = FunctionDescriptor.of(JAVA_DOUBLE, layouts.toArray(MemoryLayout[]::new));
        values.add(0, Foreign.upcall(ARENA, type, doubled -> {
            show("a crowd comes up", doubled);
            return doubled[39];
        }));
        show("it returns", Foreign.downcall("relayCrowd", type.insertArgumentLayouts(0, ADDRESS))
                .invokeWithArguments(values));
    }

    static void variadics() throws Throwable {
        MemorySegment line = ARENA.allocate(40);
        MethodHandle print = Foreign.downcall("snprintf", FunctionDescriptor.of(JAVA_INT, ADDRESS,
                JAVA_LONG, ADDRESS, JAVA_INT, JAVA_DOUBLE, ADDRESS, JAVA_LONG, JAVA_INT),
                Linker.Option.firstVariadicArg(3));
        int length = (int) print.invokeExact(line, line.byteSize(),
                Foreign.text(ARENA, "%d %.2f %s %ld %c"), -7, Math.PI, Foreign.text(ARENA, "text"),
                1L << 35, (int) 'x');
        show("snprintf", new String(line.toArray(JAVA_BYTE), 0, length));

        FunctionDescriptor type = FunctionDescriptor.of(JAVA_DOUBLE, JAVA_INT)
                .appendArgumentLayouts(Collections.nCopies(11, JAVA_DOUBLE).toArray(MemoryLayout[]::new));
        show("doubles", Foreign.downcall("sumDoubles", type, Linker.Option.firstVariadicArg(1))
                .invokeWithArguments(11, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.5));
    }

    static void capturedErrno() throws Throwable {
        MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
        Linker.Option errno = Linker.Option.captureCallState("errno");
        MethodHandle close = Foreign.downcall("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), errno);
        MethodHandle access =
                Foreign.downcall("access", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT), errno);
        show("close", (int) close.invokeExact(state, -1), state.get(JAVA_INT, 0));
        show("access", (int) access.invokeExact(state, Foreign.text(ARENA, "missing"), 0),
                state.get(JAVA_INT, 0));
    }

    public static void main(String[] arguments) throws Throwable {
        relay("Boolean", JAVA_BOOLEAN, true, false);
        relay("Byte", JAVA_BYTE, (byte) -128, (byte) 127);
        relay("Short", JAVA_SHORT, (short) -2, (short) 300);
        relay("Char", JAVA_CHAR, '\uffff', 'a');
        relay("Int", JAVA_INT, Integer.MIN_VALUE, 5);
        relay("Long", JAVA_LONG, Long.MIN_VALUE, 5L);
        relay("Float", JAVA_FLOAT, -0.0f, Float.MIN_VALUE);
        relay("Double", JAVA_DOUBLE, Double.NaN, 1e300);
        relay("Odd", structLayout(sequenceLayout(3, JAVA_BYTE)));
        relay("Longs", structLayout(JAVA_LONG, JAVA_LONG));
        relay("Doubles", structLayout(JAVA_DOUBLE, JAVA_DOUBLE));
        relay("Floats", structLayout(sequenceLayout(3, JAVA_FLOAT)));
        relay("LongDouble", structLayout(JAVA_LONG, JAVA_DOUBLE));
        relay("DoubleLong", structLayout(JAVA_DOUBLE, JAVA_LONG));
        relay("Either", unionLayout(JAVA_FLOAT, JAVA_INT));
        relay("Big", structLayout(sequenceLayout(7, JAVA_LONG)));
        crowd();
        variadics();
        capturedErrno();
    }
}
