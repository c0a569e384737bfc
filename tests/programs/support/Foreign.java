import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Function;

/** Links the C library and native/plainfunctions.c, by what the API of JDK 21 shares with later ones. */
final class Foreign {
    static final Linker LINKER = Linker.nativeLinker();
    static final SymbolLookup FUNCTIONS = SymbolLookup.libraryLookup(
            Path.of(System.getProperty("native"), "libplainfunctions.so"), Arena.global());

    private Foreign() {}

    static MethodHandle downcall(String name, FunctionDescriptor type, Linker.Option... options) {
        MemorySegment function =
                FUNCTIONS.find(name).or(() -> LINKER.defaultLookup().find(name)).orElseThrow();
        return LINKER.downcallHandle(function, type, options);
    }

    static MemorySegment upcall(Arena arena, FunctionDescriptor type, Function<Object[], Object> body)
            throws ReflectiveOperationException {
        MethodHandle apply = MethodHandles.publicLookup()
                .findVirtual(Function.class, "apply", MethodType.genericMethodType(1))
                .bindTo(body)
                .asCollector(Object[].class, type.argumentLayouts().size());
        return LINKER.upcallStub(apply.asType(type.toMethodType()), type, arena);
    }

    static MemorySegment text(Arena arena, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return arena.allocate(bytes.length + 1L).copyFrom(MemorySegment.ofArray(bytes));
    }
}
