// classpath: /usr/share/java/eclipse-jdt-core.jar
// run: -- ${tests}/runner 4
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** Eclipse's compiler, which works on several threads, makes the same class files. */
public class Ecj {
    public static void main(String[] arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("-17", "-g", "-proc:none", "-d", "classes"));
        command.addAll(Sources.write(arguments));
        PrintWriter messages = new PrintWriter(System.out, true);
        if (!BatchCompiler.compile(command.toArray(String[]::new), messages, messages, null)) {
            System.exit(1);
        }
        Sources.printDigests("classes");
    }
}
