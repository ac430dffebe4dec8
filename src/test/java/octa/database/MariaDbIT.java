package octa.database;

class MariaDbIT extends MySqlFamilyContract {
    @Override
    DatabaseServer server() {
        return DatabaseServers.mariadb();
    }
}
