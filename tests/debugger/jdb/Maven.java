package jdb;

import harness.Child;
import harness.Debuggee;
import harness.Run;
import harness.Scenario;
import harness.Vm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Maven builds on the JDK of --make-jdk, and forks a test that jdb debugs. */
public final class Maven {
    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>demo</groupId> <artifactId>demo</artifactId> <version>1</version>
              <properties>
                <maven.compiler.source>17</maven.compiler.source>
                <maven.compiler.target>17</maven.compiler.target>
              </properties>
              <dependencies><dependency>
                <groupId>junit</groupId> <artifactId>junit</artifactId> <version>4.x</version>
              </dependency></dependencies>
            </project>
            """;
    private static final String TEST = """
            public class MachineTest {
                @org.junit.Test
                public void isVitro() {
                    String machine = System.getProperty("java.vm.name");
                    org.junit.Assert.assertEquals("set in jdb", machine);
                }
            }
            """;

    private Maven() {}

    @Scenario(compared = false)
    public static void debugForkedTest(Run run) throws Exception {
        Path project = run.newDirectory();
        Path sources = Files.createDirectories(project.resolve("src/test/java"));
        Files.writeString(project.resolve("pom.xml"), POM);
        Files.writeString(sources.resolve("MachineTest.java"), TEST);
        Child maven = Child.start(run, List.of("env", "JAVA_HOME=" + makeJdk(run), "mvn",
                "--offline", "--batch-mode", "-Dmaven.repo.local=/usr/share/maven-repo",
                "-Dmaven.surefire.debug=-agentlib:jdwp=transport=dt_socket,server=y,address=0",
                "-f", project.toString(), "test"));
        Jdb jdb = Jdb.attach(new Debuggee(run, maven), sources);
        String replies = jdb.type("stop at MachineTest:5", "cont", "locals");
        run.expectContains("the locals", "machine = \"Vitro\"", replies);
        jdb.type("set machine = \"set in jdb\"", "cont");
        run.expect("exit status", 0, maven.awaitExit());
        run.expectContains("the report", "Tests run: 1, Failures: 0, Errors: 0", maven.output());
    }

    private static Path makeJdk(Run run) throws IOException, InterruptedException {
        Path jdk = run.newDirectory().resolve("jdk");
        List<String> command = List.of(Vm.VITRO.command().get(0), "--make-jdk", jdk.toString());
        run.expect("the status of --make-jdk", 0, Child.start(run, command).awaitExit());
        return jdk;
    }
}
