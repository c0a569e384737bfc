// run: -- ${tests}/runner 6
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** javac makes the same class files and the same diagnostics. */
public class Javac {
    public static void main(String[] arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("-g", "-Xlint:all", "-d", "classes"));
        command.addAll(Sources.write(arguments));
        if (com.sun.tools.javac.Main.compile(command.toArray(String[]::new)) != 0) System.exit(1);
        Sources.printDigests("classes");

        Files.writeString(
                Path.of("Wrong.java"), "class Wrong { int size = java.util.List.of(1); }");
        System.out.println(com.sun.tools.javac.Main.compile(new String[] {"Wrong.java"}));
    }
}
