// jdk: 17 21
// also: stress
// options: -Djava.security.manager=allow
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.security.AccessControlContext;
import java.security.AccessController;
import java.security.Permission;
import java.security.Policy;
import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.PropertyPermission;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import javax.security.auth.Subject;
import javax.security.auth.x500.X500Principal;

/** What a security manager sees of the stack, with a class that has no permissions on it. */
@SuppressWarnings("removal")
public class SecurityChecks {
    private static final ProtectionDomain SANDBOX = new ProtectionDomain(null, null);

    /** Is loaded a second time, into the sandbox. */
    public static class Guest implements Function<Callable<?>, Object> {
        public Guest() {}

        @Override
        public Object apply(Callable<?> action) {
            try {
                if (action == null) return Class.forName("sun.security.util.Debug");
                return action.call();
            } catch (Exception refused) {
                return refused.toString();
            }
        }
    }

    static class Manager extends SecurityManager {
        String callers() {
            return Arrays.toString(getClassContext());
        }
    }

    static class Host extends ClassLoader {
        /** The boot loader, unlike the application's, asks no security manager of its own. */
        Host() {
            super(null);
        }

        @SuppressWarnings("unchecked")
        Function<Callable<?>, Object> admit() throws IOException, ReflectiveOperationException {
            try (InputStream in = SecurityChecks.class.getResourceAsStream(
                         "SecurityChecks$Guest.class")) {
                byte[] file = in.readAllBytes();
                Class<?> guest = defineClass(null, file, 0, file.length, SANDBOX);
                return (Function<Callable<?>, Object>) guest.getConstructor().newInstance();
            }
        }
    }

    private static Object secret() {
        return System.getProperty("java.home") != null;
    }

    private static Object privileged(AccessControlContext context, Permission... limits) {
        PrivilegedAction<Object> action = SecurityChecks::secret;
        return limits.length == 0 ? AccessController.doPrivileged(action, context)
                                  : AccessController.doPrivileged(action, context, limits);
    }

    private static void privileges(Function<Callable<?>, Object> guest) {
        AccessControlContext captured =
                (AccessControlContext) guest.apply(AccessController::getContext);
        Outcome.show("trusted", SecurityChecks::secret);
        Outcome.show("guest", () -> guest.apply(SecurityChecks::secret));
        Outcome.show("privileged", () -> guest.apply(() -> privileged(null)));
        Outcome.show("with the guest's context", () -> privileged(captured));
        for (String limit : new String[] {"java.home", "user.home"}) {
            Permission permission = new PropertyPermission(limit, "read");
            Outcome.show(
                    "limited to " + limit, () -> guest.apply(() -> privileged(null, permission)));
        }
        FutureTask<Object> inherited = new FutureTask<>(SecurityChecks::secret);
        ((Thread) guest.apply(() -> new Thread(inherited))).start();
        Outcome.show("in the guest's thread", inherited::get);
        Outcome.show("restricted package", () -> guest.apply(null));
    }

    private static Object subjectInside() throws Exception {
        Subject subject = new Subject();
        subject.getPrincipals().add(new X500Principal("CN=Ada"));
        PrivilegedExceptionAction<Object> action =
                () -> Subject.getSubject(AccessController.getContext()).getPrincipals().toArray();
        return Subject.doAs(subject, action);
    }

    public static void main(String[] arguments) throws Throwable {
        Function<Callable<?>, Object> guest = new Host().admit();
        Policy.setPolicy(new Policy() {
            @Override
            public boolean implies(ProtectionDomain domain, Permission permission) {
                return domain != SANDBOX;
            }
        });
        Manager manager = new Manager();
        System.setSecurityManager(manager);
        privileges(guest);
        Outcome.show("subject", SecurityChecks::subjectInside);
        System.out.println(Manager.class.getDeclaredMethod("callers").invoke(manager));
        System.out.println(MethodHandles.lookup()
                        .findVirtual(Manager.class, "callers", MethodType.methodType(String.class))
                        .invoke(manager));
    }
}
