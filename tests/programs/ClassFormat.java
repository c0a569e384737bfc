// classpath: /usr/share/java/asm.jar
// run: --
// run: --enable-preview --

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Class files that are damaged, ill-formed or of another version, and the errors that they give. */
public class ClassFormat {
    static final List<String> SOURCES = List.of(
            "public abstract final class T",
            "public class T extends [I",
            "public class T implements java/io/Serializable java/io/Serializable",
            "public interface T extends java/lang/Number",
            "public class a.T",
            "public class T, field twice I, field twice I",
            "public class T, field twice I, field twice J",
            "public class T, field a;b I",
            "public class T, field x Q",
            "public class T, field x V",
            "public class T, field x Ljava/lang/String",
            "public class T, field x " + "[".repeat(256) + "I",
            "public class T, field public private x I",
            "public class T, field final volatile x I",
            "public class T, field static x I 1L",
            "public interface T, field static x I",
            "public class T, method native m ()V, method native m ()V",
            "public class T, method native <m> ()V",
            "public class T, method native m (V)V",
            "public class T, method native m (" + "J".repeat(127) + ")V",
            "public class T, method native m (" + "J".repeat(127) + "I)V",
            "public class T, method abstract static m ()V",
            "public class T, method m ()V",
            "public class T, method <init> ()I, iconst_0, ireturn",
            "public class T, method static <init> ()V, return",
            "public class T, method <clinit> ()V, return",
            "version 50, public class T, method <clinit> ()V, return",
            "version 51, public interface T, method public m ()V, return",
            "version 50, public class T, method m ()V, ldc ()V, return",
            "version 48, public class T, field a-b I",
            "public class T, nesthost A, nestmember B");

    public static void main(String[] args) {
        for (String source : SOURCES) {
            define(source, Assembler.assemble(source).values().iterator().next());
        }
        byte[] file = Assembler.assemble("public class T, field static x J 1L").get("T");
        int[][] versions = {{44, 0}, {45, 3}, {55, 7}, {56, 1}, {60, 0xffff}, {61, 0xffff}, {62, 0}};
        for (int[] version : versions) {
            ByteBuffer changed = ByteBuffer.wrap(file.clone());
            changed.putShort(6, (short) version[0]).putShort(4, (short) version[1]);
            define("version " + Arrays.toString(version), changed.array());
        }
        define("magic", ByteBuffer.wrap(file.clone()).putInt(0, 0x504b0304).array());
        define("constant tag", ByteBuffer.wrap(file.clone()).put(10, (byte) 2).array());
        define("text", ByteBuffer.wrap(file.clone()).put(13, (byte) 0xff).array());
        define("extra byte", Arrays.copyOf(file, file.length + 1));
        Set<String> whenCut = new TreeSet<>();
        for (int length = 0; length < file.length; length++) {
            whenCut.add(outcome(Arrays.copyOf(file, length)));
        }
        System.out.println("cut short: " + whenCut);
    }

    static String outcome(byte[] file) {
        return Assembled.outcome(() -> new Assembled("").define(null, file));
    }

    static void define(String title, byte[] file) {
        System.out.println(title + ": " + outcome(file));
    }
}
