// classpath: /usr/share/java/asm.jar

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;

/** A class goes when its loader does, and not while anything can still reach either. */
public class ClassUnloading {
    private static final String SOURCE = """
            public class Guest, field static self Ljava/lang/Object;
            method static <clinit> ()V, make Guest, putstatic Guest.self Ljava/lang/Object;, return
            method public static fail ()Ljava/lang/Object;, make java/lang/Error, areturn""";

    private interface Keeper {
        Object keep(Assembled loader, Class<?> guest) throws Exception;
    }

    private static Object kept;

    private static boolean isCollected(Reference<?> reference) {
        System.gc();
        return reference.get() == null;
    }

    private static Reference<Class<?>> load(Keeper keeper) throws Exception {
        Assembled loader = new Assembled(SOURCE);
        Class<?> guest = Class.forName("Guest", true, loader);
        kept = keeper.keep(loader, guest);
        return new WeakReference<>(guest);
    }

    private static void check(String title, Reference<Class<?>> reference) {
        boolean isGone = isCollected(reference);
        kept = null;
        System.out.println(title + ": gone " + isGone + ", then " + isCollected(reference));
    }

    private static ClassLoader initiator(Class<?> guest) throws ClassNotFoundException {
        Reference<Class<?>> weak = new WeakReference<>(guest);
        ClassLoader loader = new ClassLoader(null) {
            @Override
            protected Class<?> findClass(String name) {
                return weak.get();
            }
        };
        Class.forName("Guest", false, loader);
        return loader;
    }

    private static Reference<Class<?>> hidden(boolean keepsInstance, ClassOption... options)
            throws Exception {
        byte[] file = Assembler.assemble("public class Hidden").get("Hidden");
        Class<?> type = MethodHandles.lookup().defineHiddenClass(file, true, options).lookupClass();
        kept = keepsInstance ? type.getConstructor().newInstance() : null;
        return new WeakReference<>(type);
    }

    public static void main(String[] arguments) throws Exception {
        check("nothing", load((loader, guest) -> null));
        check("loader", load((loader, guest) -> loader));
        check("class", load((loader, guest) -> guest));
        check("instance", load((loader, guest) -> guest.getConstructor().newInstance()));
        check("array", load((loader, guest) -> Array.newInstance(guest, 0, 0)));
        check("method", load((loader, guest) -> guest.getMethod("fail")));
        check("stack trace", load((loader, guest) -> loader.call("Guest", "fail")));
        check("initiating loader", load((loader, guest) -> initiator(guest)));
        check("hidden", hidden(false));
        check("hidden instance", hidden(true));
        check("strong hidden", hidden(false, ClassOption.STRONG));
    }
}
