// jdk: 21 25
// javac: --enable-preview --release ${release} -Xlint:-preview
// options: --enable-preview --enable-native-access=ALL-UNNAMED -Dnative=${native}
// status: 1
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;

/** An exception in an upcall ends the program, with a trace that leads through the C function. */
public class ForeignFailure {
    public static void main(String[] arguments) throws Throwable {
        FunctionDescriptor unary = FunctionDescriptor.of(JAVA_INT, JAVA_INT);
        MemorySegment divide = Foreign.upcall(Arena.global(), unary, values -> 1 / (int) values[0]);
        Foreign.downcall("callBack", unary.insertArgumentLayouts(0, ADDRESS)).invoke(divide, 0);
        System.out.println("not reached");
    }
}
