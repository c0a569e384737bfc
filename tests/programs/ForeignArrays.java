// jdk: 25
// options: --enable-native-access=ALL-UNNAMED -Dnative=${native}
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/** Critical functions, which read and write arrays in the heap. */
public class ForeignArrays {
    public static void main(String[] arguments) throws Throwable {
        Linker.Option critical = Linker.Option.critical(true);
        MethodHandle move = Foreign.downcall("memmove",
                FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_LONG), critical);
        int[] numbers = {1, 2, 3, 4, 5};
        MemorySegment all = MemorySegment.ofArray(numbers);
        move.invokeExact(all.asSlice(4), all, 12L);
        System.out.println(Arrays.toString(numbers));

        byte[] letters = "........".getBytes();
        move.invokeExact(MemorySegment.ofArray(letters).asSlice(2), Foreign.text(Arena.global(), "far"), 3L);
        System.out.println(new String(letters));

        int[] errno = new int[2];
        MethodHandle close = Foreign.downcall("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT),
                critical, Linker.Option.captureCallState("errno"));
        System.out.println(close.invoke(MemorySegment.ofArray(errno).asSlice(4), -1) + Arrays.toString(errno));
    }
}
