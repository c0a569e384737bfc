import static java.lang.invoke.MethodType.methodType;

import java.io.StreamTokenizer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.List;

/** Which member a lookup finds and how it would call it, and each way in which it finds none. */
public class MethodHandleLookups {
    private static final Lookup LOOKUP = MethodHandles.lookup();
    private static final MethodType TEXT = methodType(String.class);
    private static final MethodType NUMBER = methodType(int.class);
    private static final MethodType NOTHING = methodType(void.class);

    interface Named {
        @Override
        String toString();

        default String inherited() {
            return own();
        }

        private String own() {
            return "own";
        }

        static String shared() {
            return "shared";
        }
    }

    static class Plain implements Named {}

    abstract static class Abstract {}

    private static void virtual(Class<?> type, String name, MethodType signature) {
        Outcome.show(type.getSimpleName() + "." + name,
                () -> LOOKUP.revealDirect(LOOKUP.findVirtual(type, name, signature)));
    }

    private static void found() throws ReflectiveOperationException {
        virtual(Named.class, "hashCode", NUMBER);
        virtual(Named.class, "toString", TEXT);
        virtual(Named.class, "getClass", methodType(Class.class));
        virtual(Named.class, "own", TEXT);
        virtual(Named.class, "inherited", TEXT);
        virtual(Plain.class, "inherited", TEXT);
        virtual(AbstractQueue.class, "peek", methodType(Object.class));
        virtual(ArrayList.class, "toString", TEXT);
        virtual(String.class, "length", NUMBER);
        MethodHandle hash = LOOKUP.unreflect(List.class.getMethod("hashCode"));
        Outcome.show("unreflected",
                () -> LOOKUP.revealDirect(hash) + " " + hash.invoke(List.of(1)));
    }

    private static void missing() {
        virtual(Named.class, "shared", TEXT);
        virtual(Object.class, "<init>", NOTHING);
        virtual(int.class, "toString", TEXT);
        virtual(String.class, "isLatin1", methodType(boolean.class));
        Outcome.show("not static", () -> LOOKUP.findStatic(String.class, "length", NUMBER));
        Outcome.show("initialiser", () -> LOOKUP.findStatic(String.class, "<clinit>", NOTHING));
        Outcome.show("length", () -> LOOKUP.findGetter(int[].class, "length", int.class));
        Outcome.show("array", () -> LOOKUP.findConstructor(int[].class, NOTHING));
        Outcome.show("interface", () -> LOOKUP.findConstructor(Named.class, NOTHING));
    }

    private static void failing() {
        Outcome.show("abstract", () -> LOOKUP.findConstructor(Abstract.class, NOTHING).invoke());
        Outcome.show("null receiver",
                () -> LOOKUP.findVirtual(List.class, "size", NUMBER).invoke((List<?>) null));
        Outcome.show("null holder",
                () -> LOOKUP.findGetter(StreamTokenizer.class, "ttype", int.class).invoke(null));
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        found();
        missing();
        failing();
    }
}
