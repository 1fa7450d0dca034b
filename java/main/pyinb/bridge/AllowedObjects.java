package pyinb.bridge;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.regex.Pattern;
import pyinb.data.BadInput;
import weka.core.SerializedObject;
import weka.core.WekaPackageClassLoaderManager;

/** Deserialises only what models are made of. Any other class is refused by name, unloaded. */
final class AllowedObjects extends ObjectInputStream {
  private static final Pattern ALLOWED =
      Pattern.compile(
          String.join(
              "|",
              "[BCDFIJSZ]",
              "pyinb\\.adapter\\.SavedClassifier",
              "weka\\.(attributeSelection|classifiers|clusterers|core|estimators|filters)\\..+",
              "no\\.uib\\.cipr\\.matrix\\..+",
              "java\\.lang\\.(Boolean|Byte|Character|Double|Enum|Float|Integer|Long|Number|Object|Short|String|StringBuffer|StringBuilder)",
              "java\\.util\\.((Array|Linked)?List|(Linked)?Hash(Map|Set)|Tree(Map|Set)|Hashtable|Map|Set|Properties|Vector|Stack|BitSet|Random)",
              "java\\.util\\.(Date|Locale|(Gregorian)?Calendar|(Simple)?TimeZone|concurrent\\.atomic\\.Atomic(Integer|Long))",
              "java\\.text\\.((Simple)?Date|Decimal|Number)?Format(Symbols)?",
              "java\\.io\\.File|java\\.math\\.RoundingMode|sun\\.util\\.calendar\\.ZoneInfo"));

  /** Weka classes that run scripts, or load further files and addresses. */
  private static final Pattern REACHES_OUT =
      Pattern.compile(
          "weka\\.(.*\\.scripting\\..+|core\\.(converters|packageManagement|xml)\\..+|classifiers\\.misc\\.(Serialized|InputMapped)Classifier)");

  /** A hash table may have this many more slots than its entries take bytes. */
  private static final int SLOTS_PER_BYTE = 8;

  private final List<String> alsoAllowed;

  AllowedObjects(ByteArrayInputStream bytes, List<String> alsoAllowed) throws IOException {
    super(bytes);
    this.alsoAllowed = alsoAllowed;
    long longestArray = (long) SLOTS_PER_BYTE * bytes.available();
    setObjectInputFilter(
        info ->
            info.arrayLength() > longestArray
                ? ObjectInputFilter.Status.REJECTED
                : ObjectInputFilter.Status.UNDECIDED);
    enableResolveObject(true);
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
    String name = description.getName().replaceAll("^\\[+L?|;$", "");
    boolean listed = ALLOWED.matcher(name).matches() && !REACHES_OUT.matcher(name).matches();
    if (!listed && alsoAllowed.stream().noneMatch(name::startsWith)) {
      throw new BadInput("the model holds the class %s, which is not on the allow-list", name);
    }
    return WekaPackageClassLoaderManager.forName(description.getName(), false);
  }

  @Override
  protected Class<?> resolveProxyClass(String[] interfaces) {
    throw new BadInput("the model holds a proxy class, which is not on the allow-list");
  }

  /** Weka keeps long labels serialised a second time, and would unpack them with no checks. */
  @Override
  protected Object resolveObject(Object object) throws IOException {
    if (object instanceof SerializedObject) {
      try (ObjectInputStream inner =
          new AllowedObjects(new ByteArrayInputStream(contents(object)), alsoAllowed)) {
        inner.readObject();
      } catch (ReflectiveOperationException unreadable) {
        throw new InvalidObjectException(unreadable.toString());
      }
    }
    return object;
  }

  private static byte[] contents(Object packed) throws IOException, ReflectiveOperationException {
    InputStream stored = new ByteArrayInputStream((byte[]) field(packed, "m_storedObjectArray"));
    return ((Boolean) field(packed, "m_isCompressed")
            ? new java.util.zip.GZIPInputStream(stored)
            : stored)
        .readAllBytes();
  }

  private static Object field(Object packed, String name) throws ReflectiveOperationException {
    java.lang.reflect.Field field = SerializedObject.class.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(packed);
  }
}
