// Files that usually hold secrets, known by their names.

import { folded } from "./zones.ts";

const EXAMPLE = /[._-](example|sample|template)([._-]|$)|\.(tmpl|dist|defaults?|schema|pub)$/;
const ENVIRONMENT = /^(\.env([._-].*|rc)?|.*\.(env|tfstate|tfvars)|\.dev\.vars)$/;
const PRIVATE_KEY =
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|keychain(-db)?|kdbx)$|[_-](rsa|dsa|ecdsa|ed25519)([_-][^.]*)?$|^[^.]*[_-]key$|^secring\.gpg$/;
const LOG_IN =
  /^([._]netrc|\.(npmrc|pypirc|pgpass|cvspass|htpasswd|dockercfg|s3cfg|my\.cnf|vault[_-](pass(word)?|token))|kubeconfig|master\.passwd|(auth|token)\.json)$/;
/** A file of data, and not of source, with such a word in its name. */
const TELLING_WORD =
  /(^|[._-])(credentials|secrets?|service[_-]?account|adminsdk|(private|api)[_-]?keys?|passwords)([._-]|$)/;
const DATA = /^\.?[^.]*$|\.(json|ya?ml|toml|ini|cfg|conf|xml|csv|txt|properties)$/;
const BACKUP = /(~|\.(bak|backup|old|orig|save))$/;
const SECRET_PLACE = /\/\.(ssh|aws|gnupg|kube)(\/|$)|\/\.docker\/config\.json$|\/etc\/g?shadow-?$/;
/** A search asks about every file, and most have such an ending. */
const ORDINARY_ENDINGS = new Set("c h m cc cpp hpp ts tsx js jsx py rb go rs java md html css o".split(" "));

/** The caller checks that it is a file: a folder named `.env` is a Python environment. */
export function isSecretPath(given: string): boolean {
  const path = folded(given);
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (name[0] !== "." && ORDINARY_ENDINGS.has(name.slice(name.lastIndexOf(".") + 1))) return false;
  const plain = name.replace(BACKUP, "");
  const isSecretName =
    [ENVIRONMENT, PRIVATE_KEY, LOG_IN].some((kind) => kind.test(plain)) ||
    (TELLING_WORD.test(plain) && DATA.test(plain));
  return (isSecretName || SECRET_PLACE.test(path)) && !EXAMPLE.test(name);
}
