#!/bin/sh
# The ways to start a Java agent, what it may add to the class paths, and agents that cannot start.
set -e

mkdir -p agent boot late app/app
cat >agent/Agent.java <<'END'
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;

public class Agent {
    public static class Plain {
        public static void premain(String options) {
            System.out.println("plain [" + options + "]");
            if ("throw".equals(options)) throw new IllegalStateException("no start");
            if ("exit".equals(options)) System.exit(7);
        }
    }

    public static void premain(String options, Instrumentation agent) throws Exception {
        System.out.println(agent.isRedefineClassesSupported() + " "
                + agent.isRetransformClassesSupported() + " " + agent.isNativeMethodPrefixSupported());
        System.out.println(Class.forName("Booted").getClassLoader() + " "
                + (Object.class.getResource("/Booted.class") != null) + " "
                + (ClassLoader.getPlatformClassLoader().getResource("Booted.class") != null));
        if (options.equals("boot")) agent.appendToBootstrapClassLoaderSearch(new JarFile("late.jar"));
        if (options.equals("app")) agent.appendToSystemClassLoaderSearch(new JarFile("late.jar"));
        System.out.println(Class.forName("Late").getClassLoader() == null);
        agent.redefineModule(Object.class.getModule(), Set.of(), Map.of(),
                Map.of("java.lang", Set.of(Agent.class.getModule())), Set.of(), Map.of());
        System.out.println(String.class.getDeclaredField("value").trySetAccessible());
    }

    public static void agentmain(String options, Instrumentation agent) {
        System.out.println("agentmain [" + options + "] " + agent.isRetransformClassesSupported());
    }

    public static void main(String[] arguments) {
        System.out.println("main with " + System.getProperty("java.class.path"));
    }
}
END
echo 'public class Booted {}' >boot/Booted.java
echo 'public class Late {}' >late/Late.java
echo 'module app {}' >app/module-info.java
echo 'package app; class Main { public static void main(String[] a) { System.out.println(1); } }' \
    >app/app/Main.java
"$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 agent/Agent.java boot/Booted.java late/Late.java
"$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 app/module-info.java app/app/Main.java

# Takes the jar's name, the folder of its classes, and the lines of its manifest.
pack() {
    jar=$1
    folder=$2
    shift 2
    printf '%s\n' "$@" >manifest
    "$JAVA_HOME/bin/jar" -J-XX:TieredStopAtLevel=1 cfm "$jar" manifest -C "$folder" .
}

run() {
    "$JAVA" -Xshare:off "$@" || echo "status $?"
}

# HotSpot aborts for some of these, and words them as failures of its own C code.
refused() {
    cause=$1
    shift
    if "$JAVA" -XX:-CreateCoredumpOnCrash "$@" -cp agent Agent >output 2>&1; then echo started; fi
    grep -o -m1 "$cause\|main with" output
}

mkdir 'my agent'
pack 'my agent/boot é.jar' boot
pack late.jar late
pack 'my agent/agent.jar' agent 'Premain-Class:  Agent ' 'Can-Redefine-Classes: TRUE' \
    'Can-Retransform-Classes: false' 'Boot-Class-Path: missing.jar  boot%20%C3%A9.jar'
# shellcheck disable=SC2016 # It is the name of a nested class.
pack plain.jar agent 'Premain-Class: Agent$Plain' 'Main-Class: Agent' \
    'Launcher-Agent-Class: Agent' 'Can-Retransform-Classes: true'
pack lost.jar late 'Premain-Class: Lost'
pack idle.jar late 'Premain-Class: Late'

run '-javaagent:my agent/agent.jar=boot' -cp . Agent
run '-javaagent:my agent/agent.jar=app' -cp . Agent
run -javaagent:plain.jar -javaagent:plain.jar= -javaagent:plain.jar=a=é,c -jar plain.jar
run -javaagent:plain.jar=module --limit-modules app -p app -m app/app.Main
run -javaagent:plain.jar=exit Agent
JAVA_TOOL_OPTIONS=-javaagent:plain.jar=environment run -javaagent:plain.jar=line Agent

refused 'JAR manifest missing : missing.jar' -javaagent:missing.jar
refused 'JAR manifest missing : manifest' -javaagent:manifest
refused 'Failed to find Premain-Class manifest attribute in late.jar' -javaagent:late.jar
refused 'ClassNotFoundException: Lost' -javaagent:lost.jar
refused 'NoSuchMethodException: Late.premain' -javaagent:idle.jar
refused 'IllegalStateException: no start' -javaagent:plain.jar=throw
