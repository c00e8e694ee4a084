# Shared by play and test: sourced, not run. It writes only to standard error and reads nothing,
# so that a piped game keeps its input and its output.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
own_python=$root/.python

fail() {
  echo "$1" >&2
  exit 2
}

# Installs whichever of these Debian packages are missing. Other systems are left alone.
need_packages() {
  command -v apt-get >/dev/null || return 0
  local missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]} ..."
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq || true  # one broken source must not stop the others
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
    fail "Installing ${missing[*]} failed; install them as root with apt-get, then try again."
}

# Sets $python to the first supported Python, if there is one.
find_python() {
  local name
  for name in python3 python3.13 python3.12 python3.11 python3.14 "$own_python/python/bin/python3"; do
    python=$(command -v "$name") || continue
    # Apple's is too old, and may only be an offer to install the developer tools.
    [[ $OSTYPE != darwin* || $python != /usr/bin/python3 ]] || continue
    ! "$python" -I "$root/scripts/launch/supported.py" 2>/dev/null || return 0
  done
  return 1
}

sha256_of() {
  if command -v sha256sum >/dev/null; then sha256sum <"$1"; else shasum -a 256 <"$1"; fi
}

# Downloads the pinned Python into the game's folder. Nothing is unpacked unless its checksum matches.
fetch_python() {
  local cure="Check the internet connection, or install Python 3.13 from python.org, then try again."
  local scratch=$own_python/fetching this_system system sha256 address
  this_system=$(uname -s)-$(uname -m)
  while read -r system sha256 address && [ "$system" != "$this_system" ]; do :; done <"$root/requirements/standalone-python"
  [ -n "$system" ] || fail "The game's libraries are not built for $this_system; use a 64-bit system for x86 or Arm."
  echo "This computer has no Python 3.11 to 3.14 (to 3.13 on a Mac), so I am fetching one for the game alone ..."
  { rm -rf "$scratch" && mkdir -p "$scratch"; } ||
    fail "The game's folder cannot be written to; move it to your home folder, then try again."
  command -v curl >/dev/null || need_packages curl ca-certificates
  curl --fail --silent --show-error --location --retry 5 --output "$scratch/python.tar.gz" "$address" ||
    fail "Downloading Python failed. $cure"
  [[ $(sha256_of "$scratch/python.tar.gz") = "$sha256 "* ]] ||
    fail "The download of Python does not match its checksum, so it was not used. $cure"
  tar -xzf "$scratch/python.tar.gz" -C "$scratch" || fail "Python could not be unpacked; free some disk space, then try again."
  rm -rf "$own_python/python" && mv "$scratch/python" "$own_python/python" && rm -rf "$scratch"
  find_python || fail "The Python that I fetched does not run here; install Python 3.13 yourself, then try again."
}

# Makes .venv hold the project and this lock file's versions. The game's arguments, if any, follow the lock's name.
need_environment() {
  find_python || fetch_python
  [ -x "$venv/bin/pip" ] || "$python" -I -c 'import ensurepip' 2>/dev/null || need_packages "$(venv_package)"
  (cd "$root" && "$python" -E -m scripts.launch "$@")
}

venv_package() {
  "$python" -I -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])'
}
