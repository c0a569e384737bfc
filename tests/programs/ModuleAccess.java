// also: stress
// classpath: /usr/share/java/asm.jar

import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolution obeys what modules read and export, as declared and as changed later. */
public class ModuleAccess {
    private static final String SOURCE = """
            public class open/A, public class friends/A, public class inner/A, public class loose/A
            public class user/Heir extends inner/A""";

    private static ModuleFinder finder(ModuleDescriptor... descriptors) {
        Set<ModuleReference> references = new HashSet<>();
        Stream.of(descriptors)
                .forEach(descriptor -> references.add(new ModuleReference(descriptor, null) {
                    @Override
                    public ModuleReader open() {
                        throw new UnsupportedOperationException();
                    }
                }));
        return new ModuleFinder() {
            @Override
            public Optional<ModuleReference> find(String name) {
                return references.stream()
                        .filter(found -> found.descriptor().name().equals(name))
                        .findAny();
            }

            @Override
            public Set<ModuleReference> findAll() {
                return references;
            }
        };
    }

    private static ModuleLayer.Controller define(
            ClassLoader loader, String root, ModuleDescriptor... descriptors) {
        ModuleLayer boot = ModuleLayer.boot();
        Configuration configuration =
                boot.configuration().resolve(finder(descriptors), finder(), Set.of(root));
        return ModuleLayer.defineModules(configuration, java.util.List.of(boot), name -> loader);
    }

    private final Assembled loader = new Assembled(SOURCE);
    private int attempts;

    /** A failed reference stays failed, so each attempt is made by a new class. */
    private void use(String fromPackage, String target) {
        String name = fromPackage + "/User" + attempts++;
        loader.files.putAll(Assembler.assemble("public class " + name
                + ", method public static run ()Ljava/lang/Object;, ldc L" + target
                + ";, areturn"));
        Assembled.report(
                fromPackage + " uses " + target, () -> loader.call(name.replace('/', '.'), "run"));
    }

    private void run() {
        ModuleDescriptor library = ModuleDescriptor.newModule("library")
                                           .version("1.2")
                                           .exports("open")
                                           .exports("friends", Set.of("client"))
                                           .packages(Set.of("inner"))
                                           .build();
        ModuleDescriptor client =
                ModuleDescriptor.newModule("client").requires("library").exports("user").build();
        ModuleLayer.Controller controller = define(loader, "client", library, client);
        for (String target :
                new String[] {"open/A", "friends/A", "inner/A", "loose/A", "java/sql/Date"}) {
            use("user", target);
            use("loose", target);
        }
        Assembled.report("superclass", () -> loader.loadClass("user.Heir"));
        Assembled.report(
                "cast", () -> (String) loader.loadClass("open.A").getConstructor().newInstance());

        Module libraryModule = controller.layer().findModule("library").orElseThrow();
        Module clientModule = controller.layer().findModule("client").orElseThrow();
        controller.addExports(libraryModule, "inner", clientModule)
                .addExports(libraryModule, "friends", loader.getUnnamedModule())
                .addReads(clientModule, loader.getUnnamedModule())
                .addReads(clientModule, java.sql.Date.class.getModule());
        for (String target : new String[] {"friends/A", "inner/A", "loose/A", "java/sql/Date"}) {
            use("user", target);
            use("loose", target);
        }
    }

    private void collide(String module, String packageName) {
        ModuleDescriptor descriptor =
                ModuleDescriptor.newModule(module).packages(Set.of(packageName)).build();
        Assembled.report(
                module + " with " + packageName, () -> define(loader, module, descriptor).layer());
    }

    public static void main(String[] arguments) {
        ModuleAccess test = new ModuleAccess();
        test.run();
        test.collide("library", "fresh");
        test.collide("second", "inner");
        test.collide("third", "loose");
        test.collide("fourth", "java.fake");
        test.collide("fifth", "fresh");
    }
}
