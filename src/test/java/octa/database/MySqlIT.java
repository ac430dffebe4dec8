package octa.database;

class MySqlIT extends MySqlFamilyContract {
    @Override
    DatabaseServer server() {
        return DatabaseServers.mysql();
    }
}
