// Files that usually hold secrets, known by their names.

import { folded } from "./zones.ts";

const EXAMPLE = /[._-](example|sample|template)([._-]|$)|\.(tmpl|dist|defaults?|schema|pub)$/;
const SECRET_NAME =
  /^(\.env([._-].*|rc)?|.*\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|keychain(-db)?|kdbx|tfstate|tfvars)|(.*[_-])(rsa|dsa|ecdsa|ed25519)([_-][^.]*)?|[^.]*[_-]key|[._]netrc|\.(npmrc|pypirc|pgpass|cvspass|htpasswd|git-credentials|dockercfg|s3cfg|my\.cnf|dev\.vars|vault[_-]pass(word)?)|kubeconfig|secring\.gpg|master\.passwd|\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|xml|csv|txt|properties))?|(service[_-]?account|client_secret).*\.json)$/;
const BACKUP = /(~|\.(bak|backup|old|orig|save))$/;
const SECRET_PLACE = /\/\.(ssh|aws|gnupg|kube)(\/|$)|\/\.docker\/config\.json$|\/etc\/g?shadow-?$/;
/** A search asks about every file, and most have such an ending. */
const ORDINARY_ENDINGS = new Set("c h m cc cpp hpp ts tsx js jsx py rb go rs java md html css o".split(" "));

/** The caller checks that it is a file: a folder named `.env` is a Python environment. */
export function isSecretPath(given: string): boolean {
  const path = folded(given);
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (name[0] !== "." && ORDINARY_ENDINGS.has(name.slice(name.lastIndexOf(".") + 1))) return false;
  return (SECRET_NAME.test(name.replace(BACKUP, "")) || SECRET_PLACE.test(path)) && !EXAMPLE.test(name);
}
