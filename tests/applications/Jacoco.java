// classpath: /usr/share/java/org.jacoco.core.jar /usr/share/java/asm-all.jar
// javac: --release 17
// wrapper: ${tests}/applications/support/with-jacoco
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.stream.IntStream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.tools.ExecFileLoader;

/** JaCoCo's agent measures which lines and branches of a class run. */
public class Jacoco {
    interface Measured {
        static String classify(int number) {
            try {
                if (number > 100) return "large";
                return switch (12 / number) {
                    case 1, 2 -> "coarse";
                    case 3 -> "third";
                    default -> IntStream.range(0, number).map(n -> n * n).sum() + " fine";
                };
            } catch (ArithmeticException zero) {
                return "zero";
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        IntStream.of(0, 3, 12).mapToObj(Measured::classify).forEach(System.out::println);

        Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
        byte[] data = (byte[]) Class.forName("org.jacoco.agent.rt.IAgent")
                .getMethod("getExecutionData", boolean.class).invoke(agent, false);
        ExecFileLoader probes = new ExecFileLoader();
        probes.load(new ByteArrayInputStream(data));
        try (InputStream file = Jacoco.class.getResourceAsStream("Jacoco$Measured.class")) {
            new Analyzer(probes.getExecutionDataStore(), Jacoco::report).analyzeClass(file, "");
        }
    }

    private static void report(IClassCoverage coverage) {
        for (int number = coverage.getFirstLine(); number <= coverage.getLastLine(); number++) {
            ILine line = coverage.getLine(number);
            System.out.println(number + ": " + line.getInstructionCounter() + " "
                    + line.getBranchCounter());
        }
    }
}
