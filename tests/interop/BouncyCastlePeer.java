import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import org.bouncycastle.crypto.params.LMOtsParameters;
import org.bouncycastle.crypto.params.LMSigParameters;
import org.bouncycastle.jcajce.spec.LMSHSSKeyGenParameterSpec;
import org.bouncycastle.jcajce.spec.LMSKeyGenParameterSpec;
import org.bouncycastle.jcajce.spec.XMSSMTParameterSpec;
import org.bouncycastle.jcajce.spec.XMSSParameterSpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

/**
 * Answers each line of its input with one line. Words are split by tabs, and ALGORITHM is LMS, XMSS
 * or XMSSMT.
 *
 * <pre>
 * keygen ALGORITHM PEM PARAMETER...      ok
 * sign   ALGORITHM FILE                  ok, with the last key, into FILE.sig
 * verify ALGORITHM PEM FILE SIGNATURE    valid, or invalid
 * </pre>
 */
public final class BouncyCastlePeer {
  private final Provider provider = new BouncyCastleProvider();
  private KeyPair pair;

  private BouncyCastlePeer() {}

  /** For LMS, each level's two type codes; otherwise the digest, the height and any layers. */
  private static AlgorithmParameterSpec spec(String[] words) {
    if (words[1].equals("XMSS")) {
      return new XMSSParameterSpec(Integer.parseInt(words[4]), words[3]);
    }
    if (words[1].equals("XMSSMT")) {
      return new XMSSMTParameterSpec(
          Integer.parseInt(words[4]), Integer.parseInt(words[5]), words[3]);
    }
    LMSKeyGenParameterSpec[] levels = new LMSKeyGenParameterSpec[(words.length - 3) / 2];
    for (int i = 0; i < levels.length; ++i) {
      levels[i] = new LMSKeyGenParameterSpec(
          LMSigParameters.getParametersForType(Integer.parseInt(words[3 + 2 * i])),
          LMOtsParameters.getParametersForType(Integer.parseInt(words[4 + 2 * i])));
    }
    return new LMSHSSKeyGenParameterSpec(levels);
  }

  private String keygen(String[] words) throws GeneralSecurityException, IOException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance(words[1], provider);
    generator.initialize(spec(words), new SecureRandom());
    pair = generator.generateKeyPair();
    try (Writer file = Files.newBufferedWriter(Path.of(words[2]));
        PemWriter pem = new PemWriter(file)) {
      pem.writeObject(new PemObject("PUBLIC KEY", pair.getPublic().getEncoded()));
    }
    return "ok";
  }

  private String sign(String[] words) throws GeneralSecurityException, IOException {
    Signature signer = Signature.getInstance(words[1], provider);
    signer.initSign(pair.getPrivate());
    signer.update(Files.readAllBytes(Path.of(words[2])));
    Files.write(Path.of(words[2] + ".sig"), signer.sign());
    return "ok";
  }

  private String verify(String[] words) throws GeneralSecurityException, IOException {
    Signature verifier = Signature.getInstance(words[1], provider);
    try (Reader file = Files.newBufferedReader(Path.of(words[2]));
        PemReader pem = new PemReader(file)) {
      X509EncodedKeySpec key = new X509EncodedKeySpec(pem.readPemObject().getContent());
      verifier.initVerify(KeyFactory.getInstance(words[1], provider).generatePublic(key));
    }
    verifier.update(Files.readAllBytes(Path.of(words[3])));
    return verifier.verify(Files.readAllBytes(Path.of(words[4]))) ? "valid" : "invalid";
  }

  public static void main(String[] arguments) throws GeneralSecurityException, IOException {
    BouncyCastlePeer peer = new BouncyCastlePeer();
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split("\t");
      if (words[0].equals("keygen")) {
        System.out.println(peer.keygen(words));
      } else {
        System.out.println(words[0].equals("sign") ? peer.sign(words) : peer.verify(words));
      }
    }
  }
}
