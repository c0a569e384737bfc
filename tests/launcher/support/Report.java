import java.lang.management.ManagementFactory;

/** Prints what the command line gave it: each argument names a property, or something to show. */
public class Report {
    public static void main(String[] arguments) {
        for (String name : arguments) System.out.println(name + ": " + valueOf(name));
    }

    static Object valueOf(String name) {
        return switch (name) {
            case "assertions" -> Report.class.desiredAssertionStatus();
            case "boot" -> Report.class.getClassLoader() == null;
            case "boxes" -> Integer.valueOf(1000) == Integer.valueOf(1000);
            case "modules" ->
                    ModuleLayer.boot().modules().stream().map(Module::getName).sorted().toList();
            case "opens" -> String.class.getModule().isOpen("java.lang", Report.class.getModule());
            case "options" -> ManagementFactory.getRuntimeMXBean().getInputArguments();
            case "vitro" -> System.getProperty("java.vm.name").contains("Vitro");
            default -> System.getProperty(name);
        };
    }
}
