import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Reader;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.Security;
import java.security.cert.CertPathValidator;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Set;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.CMSSignedDataGenerator;
import org.bouncycastle.cms.SignerInformation;
import org.bouncycastle.cms.jcajce.JcaSignerInfoGeneratorBuilder;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoVerifierBuilder;
import org.bouncycastle.crypto.params.LMOtsParameters;
import org.bouncycastle.crypto.params.LMSigParameters;
import org.bouncycastle.jcajce.interfaces.LMSPrivateKey;
import org.bouncycastle.jcajce.spec.LMSHSSKeyGenParameterSpec;
import org.bouncycastle.jcajce.spec.LMSKeyGenParameterSpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaContentVerifierProviderBuilder;
import org.bouncycastle.operator.jcajce.JcaDigestCalculatorProviderBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

/**
 * Answers each line of its input with one line. Words are split by tabs. Files are in the folder
 * that `in` named last, and the last key that was made signs.
 *
 * <pre>
 * in FOLDER                                    ok
 * check-chain TIME ROOT CERTIFICATE...         the first one's subject, or invalid
 * check-request REQUEST                        its subject, or invalid
 * check-cms CERTIFICATE CMS [CONTENT]          valid, or invalid
 * keygen TYPE...                               ok; each level has two type codes
 * root OUT | request OUT | crl OUT             ok
 * cms ROOT CONTENT OUT DIGEST_OID [attached] [direct] [ber]
 * save OUT | shard COUNT OUT                   ok; it writes the private key
 * </pre>
 */
public final class BouncyCastlePkixPeer {
  private static final X500Principal NAME = new X500Principal("CN=Zoë\\, Jr.,O=Their Root");

  private final Provider provider = new BouncyCastleProvider();
  private Path folder;
  private KeyPair pair;

  private BouncyCastlePkixPeer() {
    Security.addProvider(provider);
  }

  private byte[] read(String name) throws IOException {
    return Files.readAllBytes(folder.resolve(name));
  }

  private String write(String name, byte[] contents) throws IOException {
    Files.write(folder.resolve(name), contents);
    return "ok";
  }

  private X509Certificate certificate(String name) throws GeneralSecurityException, IOException {
    try (InputStream in = Files.newInputStream(folder.resolve(name))) {
      return (X509Certificate) CertificateFactory.getInstance("X.509", provider)
          .generateCertificate(in);
    }
  }

  private String checkChain(String[] words) throws GeneralSecurityException, IOException {
    X509Certificate root = certificate(words[2]);
    root.verify(root.getPublicKey(), provider);
    List<X509Certificate> chain = new ArrayList<>();
    for (int i = 3; i < words.length; ++i) {
      chain.add(certificate(words[i]));
    }
    PKIXParameters rules = new PKIXParameters(Set.of(new TrustAnchor(root, null)));
    rules.setRevocationEnabled(false);
    rules.setDate(Date.from(Instant.parse(words[1])));
    try {
      CertPathValidator.getInstance("PKIX", provider)
          .validate(
              CertificateFactory.getInstance("X.509", provider).generateCertPath(chain), rules);
      return chain.get(0).getSubjectX500Principal().getName();
    } catch (CertPathValidatorException e) {
      return "invalid";
    }
  }

  private String checkRequest(String name)
      throws IOException, OperatorCreationException, PKCSException {
    try (Reader file = Files.newBufferedReader(folder.resolve(name));
        PEMParser pem = new PEMParser(file)) {
      PKCS10CertificationRequest request = (PKCS10CertificationRequest) pem.readObject();
      boolean holds = request.isSignatureValid(
          new JcaContentVerifierProviderBuilder().setProvider(provider).build(
              request.getSubjectPublicKeyInfo()));
      return holds ? new X500Principal(request.getSubject().getEncoded()).getName() : "invalid";
    }
  }

  private String checkCms(String[] words)
      throws GeneralSecurityException, IOException, OperatorCreationException {
    X509Certificate signer = certificate(words[1]);
    try {
      CMSSignedData data = words.length > 3
          ? new CMSSignedData(new CMSProcessableByteArray(read(words[3])), read(words[2]))
          : new CMSSignedData(read(words[2]));
      SignerInformation info = data.getSignerInfos().getSigners().iterator().next();
      boolean holds = info.getSID().match(new JcaX509CertificateHolder(signer))
          && Arrays.equals(data.getEncoded("DER"), read(words[2]))
          && info.verify(
              new JcaSimpleSignerInfoVerifierBuilder().setProvider(provider).build(signer));
      return holds ? "valid" : "invalid";
    } catch (CMSException e) {
      return "invalid";
    }
  }

  private String keygen(String[] words) throws GeneralSecurityException {
    LMSKeyGenParameterSpec[] levels = new LMSKeyGenParameterSpec[words.length / 2];
    for (int i = 0; i < levels.length; ++i) {
      levels[i] = new LMSKeyGenParameterSpec(
          LMSigParameters.getParametersForType(Integer.parseInt(words[1 + 2 * i])),
          LMOtsParameters.getParametersForType(Integer.parseInt(words[2 + 2 * i])));
    }
    KeyPairGenerator generator = KeyPairGenerator.getInstance("LMS", provider);
    generator.initialize(new LMSHSSKeyGenParameterSpec(levels));
    pair = generator.generateKeyPair();
    return "ok";
  }

  private ContentSigner signer() throws OperatorCreationException {
    return new JcaContentSignerBuilder("LMS").setProvider(provider).build(pair.getPrivate());
  }

  private byte[] root() throws IOException, OperatorCreationException {
    Date end = Date.from(Instant.parse("2090-01-01T00:00:00Z"));
    return new JcaX509v3CertificateBuilder(
        NAME, BigInteger.TEN, new Date(0), end, NAME, pair.getPublic())
        .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
        .build(signer())
        .getEncoded();
  }

  private String cms(String[] words)
      throws CMSException, GeneralSecurityException, IOException, OperatorCreationException {
    List<String> options = List.of(words).subList(5, words.length);
    X509Certificate own = certificate(words[1]);
    CMSSignedDataGenerator generator = new CMSSignedDataGenerator();
    generator.addSignerInfoGenerator(new JcaSignerInfoGeneratorBuilder(
        new JcaDigestCalculatorProviderBuilder().setProvider(provider).build())
            .setContentDigest(new AlgorithmIdentifier(new ASN1ObjectIdentifier(words[4])))
            .setDirectSignature(options.contains("direct"))
            .build(signer(), own));
    generator.addCertificate(new JcaX509CertificateHolder(own));
    CMSSignedData data = generator.generate(
        new CMSProcessableByteArray(read(words[2])), options.contains("attached"));
    return write(words[3], data.getEncoded(options.contains("ber") ? "BER" : "DER"));
  }

  private PrivateKey shard(String count) {
    return ((LMSPrivateKey) pair.getPrivate()).extractKeyShard(Integer.parseInt(count));
  }

  private String answer(String[] words) throws CMSException, GeneralSecurityException, IOException,
                                               OperatorCreationException, PKCSException {
    if (words[0].equals("in")) {
      folder = Path.of(words[1]);
      return "ok";
    }
    switch (words[0]) {
      case "check-chain": return checkChain(words);
      case "check-request": return checkRequest(words[1]);
      case "check-cms": return checkCms(words);
      case "keygen": return keygen(words);
      case "root": return write(words[1], root());
      case "request":
        return write(words[1],
            new JcaPKCS10CertificationRequestBuilder(NAME, pair.getPublic())
                .build(signer())
                .getEncoded());
      case "crl":
        return write(words[1],
            new JcaX509v2CRLBuilder(NAME, new Date())
                .addCRLEntry(BigInteger.ONE, new Date(), 1)
                .build(signer())
                .getEncoded());
      case "cms": return cms(words);
      case "save": return write(words[1], pair.getPrivate().getEncoded());
      case "shard": return write(words[2], shard(words[1]).getEncoded());
      default: throw new IllegalArgumentException(words[0]);
    }
  }

  public static void main(String[] arguments) throws CMSException, GeneralSecurityException,
                                                     IOException, OperatorCreationException,
                                                     PKCSException {
    BouncyCastlePkixPeer peer = new BouncyCastlePkixPeer();
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      out.println(peer.answer(line.split("\t")));
    }
  }
}
