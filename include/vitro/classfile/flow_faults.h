/* What can be wrong with a method's code, declared once.
 *
 * Each has HotSpot's words for it: first those of its type checker, then those of the verifier that
 * it keeps for old class files. %d and %x stand for the fault's number, %n for the next one, %s for
 * the mnemonic, %c for the class, %m for the method and %h for the stack height that was there
 * first. NULL marks what that verifier never finds, or what the messages word case by case. */
#ifndef VITRO_CLASSFILE_FLOW_FAULTS_H
#define VITRO_CLASSFILE_FLOW_FAULTS_H

// clang-format off
#define FAULTS(X) \
    X(NONE, NULL, NULL) \
    X(THROWN, NULL, NULL) /* a class could not be loaded */ \
    X(TOO_COMPLEX, "Method is too complex to verify", "Method is too complex to verify") \
    \
    X(UNDERFLOW, "Operand stack underflow", "Unable to pop operand off an empty stack") \
    X(OVERFLOW, "Operand stack overflow", "Stack size too large") \
    X(OPERAND, "Bad type on operand stack", NULL) \
    X(RECEIVER, "Bad type on operand stack", NULL) \
    X(ARRAY, "Bad type on operand stack in %s", NULL) \
    X(SPLIT, "Bad type on operand stack", "Attempt to split long or double on the stack") \
    X(SHUFFLE, "Bad type on operand stack in %s", "Attempt to split long or double on the stack") \
    X(WIDE_SLOT, "get long/double overflows locals", "Illegal local variable number") \
    X(SLOT, "Local variable table overflow", "Illegal local variable number") \
    X(LOCAL, "Bad local variable type", NULL) \
    X(RETURN_TYPE, "Bad return type", "Wrong return type in function") \
    X(RETURN_MISSING, "Method expects a return value", "Wrong return type in function") \
    X(RETURN_SURPLUS, "Method does not expect a return value", "Wrong return type in function") \
    X(RETURN_UNINITIALIZED, "Constructor must call super() or this() before return", \
      "Constructor must call super() or this()") \
    X(FALLS_OFF, "Control flow falls through code end", "Falling off the end of the code") \
    \
    X(INIT_RECEIVER, "Bad operand type when invoking <init>", \
      "Expecting to find unitialized object on stack") \
    X(INIT_OF_THIS, "Bad <init> method call", "Call to wrong initialization method") \
    X(INIT_OF_NEW, "Call to wrong <init> method", "Call to wrong initialization method") \
    X(INIT_WITHOUT_NEW, "Expecting new instruction", NULL) \
    X(INIT_PROTECTED, "Bad access to protected <init> method", "Bad access to protected data") \
    X(PROTECTED, "Bad access to protected data in %s", "Bad access to protected data") \
    X(SPECIAL_CLASS, \
      "Bad invokespecial instruction: current class isn't assignable to reference class.", \
      "Illegal use of nonvirtual function call") \
    X(SPECIAL_INTERFACE, \
      "Bad invokespecial instruction: interface method reference is in an indirect superinterface.", \
      "Illegal use of nonvirtual function call") \
    \
    X(INSTRUCTION, "Bad instruction", "Illegal instruction found at offset %d") \
    X(OPCODE, "Bad instruction: %x", NULL) \
    X(CUT_SHORT, "Bad instruction", \
      "Code stops in the middle of instruction  starting at offset %d") \
    X(WIDE_INSTRUCTION, "Bad wide instruction", "Illegal instruction found at offset %d") \
    X(BRANCH, NULL, "Illegal target of jump or branch") \
    X(SWITCH_DEFAULT, NULL, "Illegal default target in switch") \
    X(SWITCH_BRANCH, NULL, "Illegal branch in tableswitch") \
    X(SWITCH_PADDING, "Nonzero padding byte in lookupswitch or tableswitch", \
      "Non zero padding bytes in switch") \
    X(SWITCH_ORDER, "Bad lookupswitch instruction", "Unsorted lookup switch") \
    X(CONSTANT_INDEX, "Illegal constant pool index %d in class %c", \
      "Illegal constant pool index") \
    X(CONSTANT_TYPE, "Illegal type at constant pool entry %d in class %c", \
      "Illegal type in constant pool") \
    X(FIELD_OF_ARRAY, "Expecting reference to class in class %c at constant pool index %d", NULL) \
    X(NEW_OF_ARRAY, "Illegal new instruction", "Illegal creation of multi-dimensional array") \
    X(ARRAY_TYPE, "Illegal newarray instruction", "Bad type passed to newarray") \
    X(ARRAY_DEPTH, "Illegal anewarray instruction, array has more than 255 dimensions", \
      "Array with too many dimensions") \
    X(MULTIARRAY_CLASS, "Illegal constant pool index in multianewarray instruction", \
      "Illegal dimension argument") \
    X(MULTIARRAY_DEPTH, "Illegal dimension in multianewarray instruction: %d", \
      "Illegal dimension argument") \
    X(ARGUMENT_COUNT, "Too many arguments in method signature", "Signature has too many arguments") \
    X(INTERNAL_METHOD, "Illegal call to internal method", "Illegal call to internal method") \
    X(INIT_NOT_SPECIAL, "Illegal call to internal method", \
      "Must call initializers using invokespecial") \
    X(INTERFACE_COUNT, "Inconsistent args count operand in invokeinterface", \
      "Inconsistent args_size for invokeinterface") \
    X(INTERFACE_PADDING, "Fourth operand byte of invokeinterface must be zero", \
      "Fourth operand byte of invokeinterface must be zero") \
    X(DYNAMIC_PADDING, "Third and fourth operand bytes of invokedynamic must be zero", NULL) \
    X(DYNAMIC_VERSION, \
      "invokedynamic instructions not supported by this class file version (%d), class %c", \
      "invokedynamic bytecode is not supported in this class file version") \
    X(CATCH_TYPE, "Catch type is not a subclass of Throwable in exception handler %d", \
      "catch_type not a subclass of Throwable") \
    \
    X(FRAME_OFFSET, "StackMapTable error: bad offset", NULL) \
    X(FRAME_MISSING, "Expecting a stack map frame", NULL) \
    X(FRAME_MISMATCH, "Instruction type does not match stack map", NULL) \
    X(TARGET_FRAME_MISSING, "Expecting a stackmap frame at branch target %d", NULL) \
    X(TARGET_FRAME_MISMATCH, "Inconsistent stackmap frames at branch target %d", NULL) \
    X(HANDLER_FRAME_MISMATCH, "Stack map does not match the one at exception handler %d", NULL) \
    \
    X(STACK_HEIGHT, NULL, "Inconsistent stack height %d != %h") \
    X(STACK_MISMATCH, NULL, "Mismatched stack types") \
    X(NO_RETURN_ADDRESS, NULL, "Register %d does not contain return address") \
    X(SUBROUTINE_RETURN, NULL, "Illegal return from subroutine") \
    X(SUBROUTINE_EXITS, NULL, "Multiple returns to single jsr") \
    X(SUBROUTINE_RECURSION, NULL, "Recursive call to jsr entry") \
    \
    /* From here on, each is a ClassFormatError. */ \
    X(FORMAT, NULL, NULL) /* comes with its own words */ \
    X(MAP_CUT_SHORT, "StackMapTable format error: access beyond the end of attribute", NULL) \
    X(MAP_LENGTH, "StackMapTable format error: wrong attribute size", NULL) \
    X(MAP_RESERVED, "StackMapTable format error: reserved frame type", NULL) \
    X(MAP_TYPE, "StackMapTable format error: bad verification type", NULL) \
    X(MAP_CLASS, "StackMapTable format error: bad class index", NULL) \
    X(MAP_UNINITIALIZED, \
      "StackMapTable format error: bad offset for Uninitialized in method '%m'", NULL) \
    X(MAP_SLOTS, "StackMapTable format error: bad type array size in method '%m'", NULL)
// clang-format on

#define FAULT_NAME(name, checker_words, inferrer_words) FAULT_##name,
typedef enum Fault { FAULTS(FAULT_NAME) } Fault;
#undef FAULT_NAME

#endif
