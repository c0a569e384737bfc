// also: stress
// run:
// run: -esa
// run: -Djava.lang.invoke.MethodHandle.COMPILE_THRESHOLD=-1
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Method handles of every kind, their combinators, call sites and variable handles. */
public class MethodHandleCalls {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    interface Shape {
        int sides();

        default String describe() {
            return sides() + " sides";
        }
    }

    abstract static class Polygon implements Shape {
        String name() {
            return "polygon";
        }
    }

    static class Square extends Polygon {
        static long made;
        final int length;
        double weight;

        Square(int length) {
            this.length = length;
            made++;
        }

        @Override
        public int sides() {
            return 4;
        }

        @Override
        String name() {
            return "square";
        }

        static MethodHandles.Lookup lookup() {
            return MethodHandles.lookup();
        }
    }

    static long divide(long dividend, int divisor) {
        return dividend / divisor;
    }

    static void call(String label, MethodHandle handle, Object... values) {
        Outcome.show(label + " " + LOOKUP.revealDirect(handle),
                () -> handle.invokeWithArguments(values));
    }

    static void direct() throws Throwable {
        Square square =
                (Square) LOOKUP.findConstructor(Square.class, methodType(void.class, int.class))
                        .invokeExact(3);
        call("virtual", LOOKUP.findVirtual(Polygon.class, "name", methodType(String.class)),
                square);
        call("interface", LOOKUP.findVirtual(Shape.class, "sides", methodType(int.class)), square);
        call("inherited", LOOKUP.findVirtual(Polygon.class, "sides", methodType(int.class)),
                square);
        call("default", LOOKUP.findVirtual(Square.class, "describe", methodType(String.class)),
                square);
        call("final", LOOKUP.findVirtual(String.class, "length", methodType(int.class)), "four");
        call("reflected", LOOKUP.unreflect(Shape.class.getMethod("sides")), square);
        call("setter", LOOKUP.findSetter(Square.class, "weight", double.class), square, 2);
        call("getter", LOOKUP.findGetter(Square.class, "weight", double.class), square);
        call("static", LOOKUP.findStaticGetter(Square.class, "made", long.class));
        Outcome.show("special",
                ()
                        -> Square.lookup()
                                   .findSpecial(Polygon.class, "name", methodType(String.class),
                                           Square.class)
                                   .invoke(square));
        Outcome.show("clone",
                ()
                        -> LOOKUP.findVirtual(int[].class, "clone", methodType(Object.class))
                                   .invoke(new int[] {1}));
        Outcome.show("caller",
                ()
                        -> LOOKUP.findStatic(Class.class, "forName",
                                         methodType(Class.class, String.class))
                                   .invoke("MethodHandleCalls"));
    }

    static void failures() {
        Outcome.show(
                "missing", () -> LOOKUP.findVirtual(Square.class, "area", methodType(int.class)));
        Outcome.show("missing field", () -> LOOKUP.findGetter(Square.class, "area", int.class));
        Outcome.show("private field",
                () -> MethodHandles.publicLookup().findGetter(String.class, "hash", int.class));
        Outcome.show("not static",
                () -> LOOKUP.findStatic(Square.class, "sides", methodType(int.class)));
        Outcome.show("final field",
                ()
                        -> LOOKUP.findVarHandle(Square.class, "length", int.class)
                                   .isAccessModeSupported(VarHandle.AccessMode.SET));
        Outcome.show("not public",
                ()
                        -> MethodHandles.publicLookup()
                                   .findVirtual(String.class, "coder", methodType(byte.class))
                                   .type());
        Outcome.show("inexact", () -> MethodHandles.constant(int.class, 1).invokeExact());
        Outcome.show("reflective",
                ()
                        -> MethodHandle.class.getMethod("invoke", Object[].class)
                                   .invoke(MethodHandles.zero(int.class), (Object) new Object[0]));
    }

    static void combined() throws Throwable {
        MethodHandle divide = LOOKUP.findStatic(
                MethodHandleCalls.class, "divide", methodType(long.class, long.class, int.class));
        MethodHandle fallback = MethodHandles.dropArguments(
                MethodHandles.constant(long.class, -1L), 0, ArithmeticException.class);
        MethodHandle guarded =
                MethodHandles.catchException(divide, ArithmeticException.class, fallback);
        MutableCallSite site =
                new MutableCallSite(MethodHandles.insertArguments(guarded, 0, 1000L));
        MethodHandle invoker = site.dynamicInvoker();
        long sum = 0;
        for (int i = 0; i < 300; i++) sum += (long) invoker.invokeExact(i);
        site.setTarget(MethodHandles.identity(long.class).asType(site.type()));
        System.out.println(sum + " " + (long) invoker.invokeExact(5));
        MethodHandle exact = LOOKUP.findVirtual(MethodHandle.class, "invokeExact", divide.type());
        System.out.println(exact.invoke(divide, 9L, 2));
        System.out.println(
                divide.asSpreader(Object[].class, 2).invoke(new Object[] {8L, 'A' - 63}));
    }

    static void variables() throws ReflectiveOperationException {
        Square square = new Square(1);
        VarHandle weight = LOOKUP.findVarHandle(Square.class, "weight", double.class);
        System.out.println(List.of(weight.compareAndSet(square, 0d, 1.5),
                weight.getAndAdd(square, 1), weight.getVolatile(square)));
        VarHandle element = MethodHandles.arrayElementVarHandle(byte[].class);
        byte[] bytes = {1, 2, 3, 4};
        Outcome.show("element", () -> element.getAndBitwiseOr(bytes, 1, (byte) 8));
        Outcome.show("outside", () -> element.get(bytes, 4));
        VarHandle view = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
        ByteBuffer buffer = ByteBuffer.allocateDirect(16);
        System.out.println(view.compareAndExchange(buffer, 8, 0L, 258L) + " " + buffer.get(14));
    }

    public static void main(String[] args) throws Throwable {
        direct();
        failures();
        combined();
        variables();
    }
}
